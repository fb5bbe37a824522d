"""A throwaway MariaDB server on a private socket, with networking off."""

import getpass
import gzip
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pymysql


class MariaDB:
    def __init__(self, socket):
        self.socket = socket

    @staticmethod
    def program():
        return shutil.which("mariadbd", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")

    @classmethod
    @contextmanager
    def started(cls):
        with tempfile.TemporaryDirectory(prefix="mariadb") as folder:
            socket = Path(folder, "socket")
            common = ["--no-defaults", f"--datadir={folder}/data", f"--user={getpass.getuser()}"]
            common += ["--debug-no-sync", "--innodb-flush-log-at-trx-commit=0", "--innodb-log-file-size=16M"]
            common += ["--innodb-flush-method=nosync", "--innodb-doublewrite=0"]  # Nothing here need survive a crash.
            install = ["mariadb-install-db", *common, "--auth-root-authentication-method=normal", "--skip-test-db"]
            subprocess.run(install, check=True, capture_output=True)
            options = ["--skip-networking", "--default-time-zone=+00:00", "--max-allowed-packet=256M"]
            options += ["--character-set-server=utf8mb4", f"--socket={socket}", f"--log-error={folder}/log"]
            with subprocess.Popen([cls.program(), *common, *options], stderr=subprocess.DEVNULL) as process:
                try:
                    deadline = time.monotonic() + 60
                    while not socket.exists():
                        assert process.poll() is None and time.monotonic() < deadline, Path(folder, "log").read_text()
                        time.sleep(0.05)
                    yield cls(socket)
                finally:
                    process.kill()

    def client(self, program="mariadb"):
        """The start of a command line for `mariadb` or `mariadb-dump`."""
        return [program, "--no-defaults", f"--socket={self.socket}", "--user=root", "--default-character-set=utf8mb4"]

    def connect(self, database=None):
        return pymysql.connect(unix_socket=str(self.socket), user="root", database=database, autocommit=True)

    def restore(self, database, *dumps):
        """Makes `database` afresh from the dumps."""
        fresh = f"drop database if exists `{database}`; create database `{database}`"
        subprocess.run([*self.client(), "-e", fresh], check=True)
        for dump in dumps:
            text = gzip.decompress(dump.read_bytes()) if dump.suffix == ".gz" else dump.read_bytes()
            done = subprocess.run([*self.client(), "--binary-mode", database], input=text, capture_output=True)
            assert done.returncode == 0, done.stderr[-500:]
