"""Makes the standard library's ordinary calls, checks what each did, and echoes a line."""

import asyncio
import getpass
import multiprocessing
import os
import shutil
import sqlite3
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path


def use_files() -> None:
    first = Path("first.txt")
    first.touch()
    first.write_text("pear")
    first.chmod(0o640)
    os.utime(first, (1000, 2000))
    os.mkdir("inner")
    shutil.copy(first, "inner")
    shutil.copy2(first, "inner/second.txt")
    shutil.copytree("inner", "twin")
    shutil.move("twin", "moved")
    facts = os.stat("moved/second.txt")
    assert (facts.st_mode & 0o777, facts.st_mtime, facts.st_size) == (0o640, 2000, 4)
    shutil.rmtree("moved")
    os.truncate(first, 2)
    with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile():
        assert Path(shutil.copy(first, folder)).read_text() == "pe"
    sqlite3.connect("marks.db").execute("create table marks (points)")
    for path in (os.devnull, "/dev/stderr"):
        Path(path).write_text("unseen")


def use_processes() -> None:
    os.system("clear > /dev/null")
    try:
        subprocess.run(["sleep", "20"], timeout=0.05, check=False)
        raise AssertionError
    except subprocess.TimeoutExpired:
        pass
    with multiprocessing.Pool() as pool:
        assert pool.map(abs, [-1, -2]) == [1, 2]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(abs, [-3]) == 3
    with ProcessPoolExecutor() as executor:
        assert executor.submit(abs, -4).result() == 4
    total, queue = multiprocessing.Value("i", 5), multiprocessing.Queue()
    child = multiprocessing.Process(target=queue.put, args=[total.value])
    child.start()
    assert queue.get() == 5
    child.join()
    assert asyncio.run(asyncio.sleep(0, 6)) == 6


if __name__ == "__main__":
    use_files()
    use_processes()
    assert getpass.getuser()
    with open("/dev/stdout", "w") as output:
        print(getpass.getpass(""), file=output)
