"""The proxies of docs/far-away.md, as printed there, on a home network that has no way out.

Caddy is told to be its own authority, in place of asking one on the internet. Each machine outside trusts
that authority, and has the public name in a hosts file of its own.
"""

import asyncio
import re
import shlex
import shutil
import subprocess
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager, suppress

from tests.support.browser import need
from tests.support.paths import ROOT

NAME, PUBLIC = "cards.example.org", "203.0.113.1"

_OWN_AUTHORITY = "{\n    local_certs\n    skip_install_trust\n    admin off\n}\n"
_AROUND_NGINX = """daemon off; master_process off; user root; pid {folder}/pid; error_log stderr notice;
events {{}}
http {{ access_log off; {server} }}"""


def recipe(kind):
    page = (ROOT / "docs" / "far-away.md").read_text(encoding="utf-8")
    return re.search(rf"```{kind}\n(.*?)```", page, re.DOTALL)[1]


def with_mounts(script):
    return ["unshare", "--mount", "sh", "-ec", f'{script}; exec "$@"', "sh"]


@asynccontextmanager
async def running(command, until):
    """Enter once the program has logged these words."""
    process = await asyncio.create_subprocess_exec(*map(str, command), stderr=PIPE)
    try:
        try:
            await asyncio.wait_for(process.stderr.readuntil(until), 30)
        except asyncio.IncompleteReadError as error:
            raise AssertionError(error.partial.decode()) from None
        log = asyncio.create_task(process.stderr.read())  # or else the pipe would fill
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    await log


class Internet:
    def __init__(self, home, folder):
        self._home, self._folder = home, folder
        self._authority = folder / "caddy/pki/authorities/local/root.crt"
        self._certificate = folder / "caddy/certificates/local" / NAME / NAME
        home.host.run("ip", "addr", "replace", PUBLIC, "dev", "lo")

    @asynccontextmanager
    async def server(self, folder, *flags):
        """Yield the invitation that the server prints."""
        public_url = re.search(r"--public-url \S+", recipe("sh"))[0].split()
        where = ("--public-port", 10411, *public_url)  # the tests' own port is not the usual one
        async with self._home.server(folder, *where, *flags) as server:
            printed = server.invitation
            while not (link := re.search(r"https://\S+#\S+", printed)):
                printed = (await server.process.stdout.readuntil()).decode()
            yield link[0]

    def caddy(self):
        file = self._folder / "Caddyfile"
        file.write_text(_OWN_AUTHORITY + recipe("caddy"))
        own_files = [f"{name}={self._folder}" for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")]
        command = ["env", *own_files, need(shutil.which("caddy"), "Caddy"), "run", "--config", file]
        return running([*self._home.host.prefix, *command], b"releasing lock")

    def nginx(self):
        """It has the certificate that Caddy made, so run that once before."""
        file, place = self._folder / "nginx.conf", f"/etc/ssl/{NAME}"
        file.write_text(_AROUND_NGINX.format(folder=self._folder, server=recipe("nginx")))
        made = shlex.quote(str(self._certificate))
        mounts = with_mounts(
            f"mount -t tmpfs none /etc/ssl; mount -t tmpfs none /var/lib/nginx; mkdir {place}; "
            f"cp {made}.crt {place}/fullchain.pem; cp {made}.key {place}/privkey.pem"
        )
        command = [need(shutil.which("nginx"), "nginx"), "-e", "stderr", "-c", file]
        return running([*self._home.host.prefix, *mounts, *command], b"getrlimit")

    def machine(self, number, finds_name_at=PUBLIC):
        """Plug in a machine at 203.0.113.`number`. Its `guest` is the prefix of a command that runs there."""
        machine = self._home.plug_in(f"203.0.113.{number}", f"far{number}")
        machine.cable, own = f"far{number}", self._folder / f"machine-{number}"
        (keys := own / ".pki/nssdb").mkdir(parents=True)
        (own / "hosts").write_text(f"{finds_name_at} {NAME}\n")
        trust = ["-d", f"sql:{keys}", "-A", "-t", "C,,", "-n", "home", "-i", self._authority]
        subprocess.run([need(shutil.which("certutil"), "libnss3-tools"), *trust], check=True)
        hosts = with_mounts(f"mount --bind {shlex.quote(str(own))}/hosts /etc/hosts")
        machine.guest = [*machine.prefix, *hosts, "env", f"HOME={own}", f"SSL_CERT_FILE={self._authority}"]
        return machine

    def move(self, machine, number):
        """Give a machine another address, as mobile data does. Nobody closes its old connections."""
        address = f"203.0.113.{number}"
        self._home.host.run("ip", "route", "add", address, "dev", machine.cable)
        machine.run("sh", "-ec", f"ip addr flush dev wifi; ip addr add {address}/24 dev wifi")
