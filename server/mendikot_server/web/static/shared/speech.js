// Speaks each card and turn, if the player has asked for that. Everyone near can hear, so it says only what is public.

let isOn = false;

// A browser looks for its voices only once it has been asked for them.
window.speechSynthesis?.getVoices();

/** @param {boolean} on */
export function setSpeaking(on) {
  isOn = on;
}

export function hasVoice() {
  return Boolean(findVoice());
}

/** @param {string} words */
export function speak(words) {
  const voice = isOn && !document.hidden && findVoice();
  if (!voice) return;
  // Bots can play faster than a voice speaks, and old news must not hold up the turn.
  if (speechSynthesis.pending) speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang }));
}

/** A voice that is not the device's own would send the players' names to its maker. */
function findVoice() {
  const language = document.documentElement.lang;
  return window.speechSynthesis
    ?.getVoices()
    .find(({ lang, localService }) => localService && lang.split(/[-_]/)[0] === language);
}
