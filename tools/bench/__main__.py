"""Prints a Markdown table. Give words to run only the rows that contain one of them."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tools.bench import inputs

ROOT = Path(__file__).parents[2]
PYTHON = sys.executable
FORK = ("cdktn==0.24.0", "cdktn-provider-google==21.1.0", "cdktn-provider-kubernetes==17.1.0")

_SYNTH = "from gkesmith.cli import main; raise SystemExit(main(['synth']))"
_PROVIDERS = "{0}_provider_google as google, {0}_provider_kubernetes as kubernetes"
STOCK = f"import {_PROVIDERS.format('cdktf_cdktf')}; {_SYNTH}"
# The same constructs, on the fork's classes.
ON_FORK = (
    f"import sys, cdktn, {_PROVIDERS.format('cdktn')}; sys.modules.update(cdktf=cdktn, "
    f"cdktf_cdktf_provider_google=google, cdktf_cdktf_provider_kubernetes=kubernetes); {_SYNTH}"
)
EMPTY = "import cdktf; app = cdktf.App(); cdktf.TerraformStack(app, 'empty'); app.synth()"


@dataclass(frozen=True)
class Command:
    folder: Path
    words: tuple[str | Path, ...]
    cold: bool = False

    def run(self) -> tuple[float, float]:
        """Seconds, and the peak megabytes of its largest process."""
        output = self.folder / "last-run.log"
        with TemporaryDirectory() as cache, output.open("w") as log:
            cold = {"JSII_RUNTIME_PACKAGE_CACHE_ROOT": cache} if self.cold else {}
            environment = os.environ | {"PYTHONPATH": str(ROOT)} | cold
            start = time.perf_counter()
            process = subprocess.Popen(
                self.words, cwd=self.folder, env=environment, stdout=log, stderr=log
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise SystemExit(f"{self.words} failed:\n{output.read_text()}")
        return seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def fork_python() -> Path:
    venv = Path(sys.prefix, "cdktn")
    subprocess.run([PYTHON, "-m", "venv", venv], check=True)
    ours = [line for line in (ROOT / "requirements.txt").read_text().split() if "cdktf" not in line]
    unpinned = [line for line in ours if not line.startswith("constructs")]
    subprocess.run([venv / "bin/pip", "install", "-q", *FORK, *unpinned], check=True)
    return venv / "bin/python"


def comparisons(scratch: Path) -> Iterator[tuple[str, Command, Command, int]]:
    """A title, ours, the baseline, and the number of pairs."""
    platform = inputs.full_platform()
    one = inputs.write_project(scratch / "one", platform)
    for name in ("main.py", "cdktf.json"):
        shutil.copy(ROOT / name, one)
    (one / "stock.py").write_text(STOCK)
    (one / "bench.tfvars").write_text(inputs.TFVARS)

    def gkesmith(*words: str | Path, folder: Path = one) -> Command:
        return Command(folder, ("gkesmith", *words))

    ours, stock = Command(one, (PYTHON, "main.py")), Command(one, (PYTHON, "stock.py"))
    empty = Command(scratch, (PYTHON, "-c", EMPTY))
    yield "`python main.py` / stock CDKTF", ours, stock, 3
    yield "`python main.py` / cdktn", ours, Command(one, (fork_python(), "-c", ON_FORK)), 5
    yield "`python main.py` / empty stack", ours, empty, 9
    tfvars = ("bench.tfvars", "--kind", "private-cluster")
    yield "`gkesmith synth`, tfvars / empty stack", gkesmith("synth", *tfvars), empty, 9
    cli = Command(one, ("cdktf", "synth"))
    stock_cli = Command(one, (*cli.words, "--app", "python3 stock.py"))
    yield "`cdktf synth` / the same, stock", cli, stock_cli, 3
    yield "first run / the same, stock", replace(ours, cold=True), replace(stock, cold=True), 1

    edited = inputs.write_project(scratch / "edited", inputs.full_platform("n2-standard-16"))
    for folder in (one, edited):
        gkesmith("synth", folder=folder).run()
    yield "`check` / empty stack", gkesmith("check"), empty, 9
    yield "`check`, tfvars / empty stack", gkesmith("check", *tfvars), empty, 9
    yield "`review` / empty stack", gkesmith("review", "cdktf.out", edited / "cdktf.out"), empty, 9
    yield "`convert` / empty stack", gkesmith("convert", *tfvars), empty, 9
    yield "`--help` / empty stack", gkesmith("--help"), empty, 9

    sizes = {
        "100 deployments / 10": ([platform] * 100, [platform] * 10),
        "500 pools / 50": ([inputs.many_pools(500)], [inputs.many_pools(50)]),
        "2,000 manifests / 200": ([inputs.many_manifests(2000)], [inputs.many_manifests(200)]),
    }
    for number, (title, pair) in enumerate(sizes.items()):
        large, small = (
            gkesmith("synth", folder=inputs.write_project(scratch / f"{number}-{size}", *platforms))
            for size, platforms in zip(("large", "small"), pair, strict=True)
        )
        yield title, large, small, 3
    file = "deployments/site-0.yaml"
    among = gkesmith("synth", file, folder=scratch / "0-large")
    yield "one stack of 100 / that stack alone", among, gkesmith("synth", file), 9


def main(wanted: list[str]) -> None:
    print("| ours / baseline | ours | baseline | ratio | our peak |\n|---|---|---|---|---|")
    with TemporaryDirectory() as scratch:
        for title, ours, baseline, pairs in comparisons(Path(scratch)):
            if wanted and not any(word in title for word in wanted):
                continue
            if not ours.cold:
                ours.run(), baseline.run()
            runs = [(ours.run(), baseline.run()) for _ in range(pairs)]
            seconds, other = (median(run[side][0] for run in runs) for side in (0, 1))
            ratio = median(mine[0] / theirs[0] for mine, theirs in runs)
            verdict = f"{1 / ratio:.1f}x faster" if ratio < 1 else f"{ratio:.2f}x the time"
            peak = max(mine[1] for mine, _ in runs)
            print(f"| {title} | {seconds:.2f} s | {other:.2f} s | {verdict} | {peak:.0f} MB |")
            sys.stdout.flush()


main(sys.argv[1:])
