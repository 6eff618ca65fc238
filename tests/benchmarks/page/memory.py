"""The server's peak memory with no phone, and with 40 that have each played two rounds at ten tables.

python -m tests.benchmarks.page.memory
"""

import json

from tests.benchmarks.page.sockets import PhoneFoursome, PhoneSocket, masked
from tests.benchmarks.server.figures import peak_mib, run
from tests.support.process import server_process

TABLES = 10


def choose(phone, place):
    """Pick from the list of tables: `place` takes its choices and gives an index."""
    if not json.loads(phone.body[1:])["dialog"]:
        phone.do("tables")
    phone.wait(lambda: json.loads(phone.body[1:])["dialog"])
    dialog = json.loads(phone.body[1:])["dialog"]
    message = {"type": "Do", "layer": dialog["layer"], "action": str(place(dialog["scene"]["choices"]))}
    phone.socket.sendall(masked("m" + json.dumps(message)))


def foursome(port, number):
    host, phones = f"Host {number}", []
    for seat, name in enumerate((host, *(f"Guest {number}.{seat}" for seat in (1, 2, 3)))):
        phone = PhoneSocket(port, f"127.0.1.{4 * number + seat + 1}").join(name)
        phones.append(phone)
        if number > 1 or (number == 1 and seat):
            phone.wait(lambda phone=phone: json.loads(phone.body[1:])["dialog"])
        if number and seat:
            choose(
                phone,
                lambda choices: next(n for n, choice in enumerate(choices) if host in str(choice["label"])),
            )
        elif number:
            choose(phone, lambda choices: len(choices) - 1)
        phone.wait(lambda phone=phone: phone.table.get("seats", [{}])[0].get("name") == host)
    return PhoneFoursome(phones)


async def main(folder):
    async with server_process(folder, "--target", "99") as server:
        print(f"No phone:  {peak_mib(server.pid):.1f} MiB (at most 45)")
        tables = []
        for number in range(TABLES):
            tables.append(foursome(server.port, number))
            for phone in (phone for table in tables for phone in table.clients):
                phone.catch_up()
        for _ in range(2 * 13):
            for table in tables:
                table.play(4)
        print(f"40 phones: {peak_mib(server.pid):.1f} MiB (at most 65)")


if __name__ == "__main__":
    run(main)
