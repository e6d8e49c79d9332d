import subprocess
import tempfile
import unittest
from pathlib import Path

from programs import Server, cli, run

TOKEN = "a-token-of-sufficient-length"
NEXT_TOKEN = "the-token-that-replaces-it"


class Security(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for name in ("server", "client", "stranger"):
            subprocess.run(
                ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                 "-nodes", "-days", "2", "-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1",
                 "-keyout", f"{name}.key", "-out", f"{name}.crt"],
                cwd=cls.folder, check=True, capture_output=True)
        (cls.folder / "tokens").write_bytes(f"\ufeff{TOKEN}\r\n\r\n{NEXT_TOKEN}\r\n".encode())
        (cls.folder / "token").write_bytes(f"\ufeff{NEXT_TOKEN}\r\n".encode())
        (cls.folder / "empty").write_text("\n")
        (cls.folder / "short").write_text("secret\n")
        cls.trust = ["--tls-ca", cls.folder / "server.crt"]

    def pair(self, name):
        return ["--tls-cert", self.folder / f"{name}.crt", "--tls-key", self.folder / f"{name}.key"]

    def generate(self, server, *flags, **env):
        return cli("generate", "--seed", 1, "--format", "digest", "--server", server.address, *flags, env=env)

    def assert_refused(self, result, code, cause):
        self.assertEqual((result.returncode, result.stdout), (code, ""))
        self.assertIn(cause, result.stderr)

    def test_tls_with_tokens(self):
        with Server(*self.pair("server"), "--token-file", self.folder / "tokens") as server:
            self.assert_refused(self.generate(server, *self.trust), 1, "needs a bearer token")
            for wrong in (TOKEN[:-1], TOKEN + "x", TOKEN.upper()):
                self.assert_refused(self.generate(server, *self.trust, UNDERCROFT_TOKEN=wrong), 1, "token is wrong")
            self.assert_refused(self.generate(server, UNDERCROFT_TOKEN=TOKEN), 1, "unavailable")
            self.assert_refused(self.generate(server, "--tls-ca", self.folder / "stranger.crt"), 1, "unavailable")
            self.assertEqual(self.generate(server, *self.trust, UNDERCROFT_TOKEN=TOKEN).returncode, 0)
            self.assertEqual(self.generate(server, *self.trust, "--token-file", self.folder / "token").returncode, 0)
            self.assertEqual(cli("health", "--server", server.address, *self.trust).stdout, "SERVING\n")
            server.stop()
            self.assertIn("UNAUTHENTICATED", server.log())
            self.assertNotIn(TOKEN[:12], server.log())

    def test_client_certificates(self):
        with Server(*self.pair("server"), "--tls-client-ca", self.folder / "client.crt") as server:
            self.assert_refused(self.generate(server, *self.trust), 1, "unavailable")
            self.assert_refused(self.generate(server, *self.trust, *self.pair("stranger")), 1, "unavailable")
            self.assertEqual(self.generate(server, *self.trust, *self.pair("client")).returncode, 0)

    def test_other_addresses_need_tls_and_credentials(self):
        token = ["--token-file", self.folder / "tokens"]
        for host in ("0.0.0.0", "[::]"):
            for flags, env in (([], {}), (token, {}), (self.pair("server"), {}),
                               ([], {"UNDERCROFT_INSECURE": "false"}), ([], {"UNDERCROFT_INSECURE": "0"})):
                result = run("undercroft-server", "--listen", f"{host}:0", *flags, env=env)
                self.assert_refused(result, 2, "--insecure")
        result = run("undercroft-server", "--listen", "127.0.0.1:0", "--metrics-listen", "0.0.0.0:0")
        self.assert_refused(result, 2, "--metrics-insecure")

    def test_bad_secrets_stop_start_up(self):
        certificate = ["--tls-cert", self.folder / "server.crt"]
        for flags, cause in [
            (certificate, "together"),
            ([*certificate, "--tls-key", self.folder / "missing"], "No such file"),
            ([*certificate, "--tls-key", self.folder / "server.crt"], "no unencrypted PEM private key"),
            ([*certificate, "--tls-key", self.folder / "stranger.key"], "is not the key"),
            ([*self.pair("server"), "--tls-client-ca", self.folder / "empty"], "no PEM certificate"),
            (["--tls-client-ca", self.folder / "client.crt"], "needs --tls-cert"),
            (["--token-file", self.folder / "empty"], "holds no token"),
            (["--token-file", self.folder / "short"], "16 or more"),
            (["--token-file", ""], "empty"),
        ]:
            self.assert_refused(run("undercroft-server", "--listen", "127.0.0.1:0", *flags), 2, cause)
        result = run("undercroft-server", "--listen", "127.0.0.1:0", env={"UNDERCROFT_TOKEN": ""})
        self.assert_refused(result, 2, "holds no token")

    def test_a_bad_value_in_a_variable_names_the_variable(self):
        result = run("undercroft-server", "--listen", "127.0.0.1:0", env={"UNDERCROFT_WORKERS": "abc"})
        self.assert_refused(result, 2, '--workers or UNDERCROFT_WORKERS: "abc" is not a whole number')

    def test_an_empty_variable_turns_no_check_off(self):
        for name in ("TOKEN_FILE", "TLS_CLIENT_CA", "TLS_CERT", "RECIPES", "MAX_CALL_SECONDS", "INSECURE"):
            result = run("undercroft-server", "--listen", "127.0.0.1:0", env={f"UNDERCROFT_{name}": ""})
            self.assert_refused(result, 2, f"UNDERCROFT_{name}: the value is empty")
        for flag in ("--insecure", "--metrics-insecure", "--token-file"):
            result = run("undercroft-server", f"{flag}=", "--listen", "127.0.0.1:0")
            self.assert_refused(result, 2, f"{flag}: the value is empty")
        with Server("--token-file", self.folder / "tokens", env={"UNDERCROFT_TOKEN_FILE": ""}) as server:
            self.assert_refused(self.generate(server), 1, "needs a bearer token")
            self.assert_refused(self.generate(server, UNDERCROFT_TOKEN=""), 2, "holds no token")
            for flags in (["--insecure="], ["--tls-ca", ""], ["--fingerprint", ""], ["--fingerprint=", "--tls"]):
                self.assert_refused(self.generate(server, *flags), 2, "the value is empty")
