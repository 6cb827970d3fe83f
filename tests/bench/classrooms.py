"""Many classrooms from one process: each has a wall and 40 devices, on connections of their own.

A step lasts one question: 15 seconds of voting, 3 for the result and 2 for the new card. Each room
is at another point of it. A request is timed from when it was due, so waiting to send it counts.
"""

import asyncio
import re
from html import unescape
from math import inf
from time import perf_counter
from urllib.parse import urlencode

from tests.support.devices import path_of
from tests.support.school import PASSWORD

DEVICES = 40
VOTING, RESULT, REFILL = 15, 3, 2
SECONDS = VOTING + RESULT + REFILL


class Browser:
    """Just enough HTTP and htmx, because the library's client would cost more than the server."""

    def __init__(self, port):
        self.port, self.cookies, self.page, self.poll_url, self.interval = port, {}, "", "", 1

    async def connect(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)

    async def disconnect(self):
        self.writer.close()
        await self.writer.wait_closed()

    async def request(self, url, form=None, swap=True):
        body = urlencode(form or {})
        lines = [
            f"{'POST' if form else 'GET'} {url} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            "Accept-Language: en-US,en;q=0.9",
            f"Cookie: {'; '.join(f'{name}={value}' for name, value in self.cookies.items())}",
            *(["HX-Request: true"] if swap else []),
            *(["Content-Type: application/x-www-form-urlencoded"] if form else []),
            f"Content-Length: {len(body)}",
        ]
        self.writer.write("\r\n".join([*lines, "", body]).encode())
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        status, length = int(head[9:12]), re.search(r"(?i)content-length: (\d+)", head)
        if status != 204:
            self._show(head, (await self.reader.readexactly(int(length[1]))).decode(), status)
        return status

    async def visit(self, url, form=None):
        while await self.request(url, form, swap=False) == 303:
            url, form = self.location, None

    def _show(self, head, text, status):
        self.cookies.update(re.findall(r"(?i)set-cookie: (.*?)=(.*?);", head))
        if status == 303:
            self.location = re.search(r"(?i)location: (\S+)", head)[1]
        elif status < 500 and "hx-reswap" not in head.lower():
            self.page = text
        if poll := re.search(r'(?s)id="poll" hx-get="(.*?)".*?every (\d+)(m?s)', text):
            self.poll_url = unescape(poll[1])
            self.interval = int(poll[2]) / (1000 if poll[3] == "ms" else 1)

    def field(self, name):
        found = re.search(rf'name="{name}" value="(.*?)"', self.page)
        return found and found[1]

    def form(self, *names, **fields):
        return {name: self.field(name) for name in ("csrf_token", *names)} | fields


class Classroom:
    def __init__(self, port, random):
        self.random = random
        self.wall, self.devices = Browser(port), [Browser(port) for _ in range(DEVICES)]
        self.votes, self.answers = {}, []
        """What the server has acknowledged."""

    async def begin(self, teacher):
        """Sign in, deal, and let the class join, all through the pages."""
        wall = self.wall
        await wall.connect()
        await wall.visit("/sign-in")
        await wall.visit("/sign-in", wall.form(username=teacher, password=PASSWORD))
        await wall.visit("/devices/voting", wall.form(switch="on"))
        link = path_of(unescape(re.search(r'href="(http.*?key=.*?)"', wall.page)[1]))
        await wall.visit("/", wall.form(memorize_seconds=0, refill_seconds=0, questions=42))
        self.url = wall.location
        for action in ("begin", "cover"):
            await wall.request(f"{self.url}/moves", wall.form("seen", action=action))
        await wall.disconnect()
        for device in self.devices:
            await device.connect()
            await device.visit(link)
            await device.visit("/join/", device.form("code", "key"))
            await device.disconnect()

    async def play(self, start):
        """One question's worth. Gives every request's seconds; a failed one took forever."""
        self.times, self.end = [], start + SECONDS
        closes = self.random.uniform(0, VOTING)
        moves = [closes, closes + RESULT, closes + RESULT + REFILL]
        tasks = [self._browse(self.wall, [start + at for at in moves], self._move)]
        for device in self.devices:
            at = self.random.uniform(0, VOTING)
            at += RESULT + REFILL if at > closes else 0
            tasks.append(self._browse(device, [start + at], self._vote))
        await asyncio.gather(*tasks)
        return self.times

    async def _browse(self, browser, taps, tap):
        """Poll as the page says, and tap when it is time. An early or lost tap is made again."""
        poll_at = self.end - SECONDS + self.random.random()
        while poll_at < self.end or (taps and browser is self.wall):
            is_tap = taps and taps[0] < poll_at
            due = taps[0] if is_tap else poll_at
            await asyncio.sleep(due - perf_counter())
            status = await (tap(browser) if is_tap else self._poll(browser))
            if status:
                self.times.append(perf_counter() - due if status in (200, 204, 409) else inf)
            if not is_tap:
                poll_at = max(poll_at + browser.interval, perf_counter())
            elif status == 200:
                taps.pop(0)
            else:
                taps[0] = perf_counter() + 1
            assert perf_counter() < self.end + 5 * SECONDS, "The server has stopped taking moves."

    async def _poll(self, browser):
        return await browser.request(browser.poll_url)

    async def _vote(self, device):
        options = re.findall(r'name="answer" value="(\w+)"', device.page)
        if not options:
            return None
        form = device.form("ballot", answer=self.random.choice(options))
        status = await device.request("/join/vote", form)
        if status == 200:
            self.votes[form["ballot"], device] = form["answer"]
        return status

    async def _move(self, wall):
        phase = re.search(r'data-phase="(\w+)"', wall.page)[1]
        if phase == "question":
            move = {"answer": self.random.choice(re.findall(r'"answer" value="(\w+)"', wall.page))}
        else:
            move = {"action": "next" if phase == "result" else "cover"}
        status = await wall.request(f"{self.url}/moves", wall.form("seen", **move))
        if status == 200 and "answer" in move:
            self.answers.append(move["answer"])
        return status


class BareClassroom(Classroom):
    """The same rhythm, where a poll reads one row and a vote or a move inserts one."""

    async def begin(self, teacher):
        self.wall.interval, self.moves = 0.25, 0

    async def _poll(self, browser):
        return await browser.request("/bare/read")

    async def _vote(self, device):
        return await device.request("/bare/insert", {"answer": "bird"})

    async def _move(self, wall):
        self.moves += 1
        wall.interval = 1 if self.moves % 3 else 0.25
        return await self._vote(wall)


async def play_together(rooms):
    browsers = [browser for room in rooms for browser in (room.wall, *room.devices)]
    for browser in browsers:
        await browser.connect()
    start = perf_counter()
    played = await asyncio.gather(*(room.play(start) for room in rooms))
    for browser in browsers:
        await browser.disconnect()
    return [seconds for times in played for seconds in times]
