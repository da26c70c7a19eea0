"""From checked deployments, and a user's own stacks, to the output folder."""

import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from constructs_lib.bindings import cdktf
from constructs_lib.problems import Refused
from constructs_lib.project import Project
from constructs_lib.runtime.type_checks import without_type_checks
from gkesmith.output import Output
from gkesmith.reading import Deployment
from gkesmith.stacks.platform import PlatformStack

Builder = Callable[[cdktf.App], object]


def synthesize(
    deployments: Sequence[Deployment],
    out: Path,
    builders: Sequence[Builder] = (),
    *,
    keep_others: bool = False,
) -> None:
    """Write `out/stacks/NAME/cdk.tf.json` for each stack, or nothing if any of them fails."""
    output = Output()
    with TemporaryDirectory() as scratch:
        # An app for each, since an app walks all of its stacks several times.
        for number, deployment in enumerate(_with_progress(deployments)):
            folder = Path(scratch, str(number))
            app = _app(folder)
            _build(app, deployment)
            app.synth()
            output.collect(folder)
            output.secrets[deployment.name] = deployment.secrets
            _include_adoption(output, deployment)
        if builders:
            folder = Path(scratch, "own")
            app = _app(folder)
            for build in builders:
                build(app)
            _finish_platforms(app)
            app.synth()
            output.collect(folder)
        output.write(out, keep_others=keep_others)


def _app(folder: Path) -> cdktf.App:
    return cdktf.App(outdir=str(folder), stack_traces=False)


def _build(app: cdktf.App, deployment: Deployment) -> None:
    try:
        with without_type_checks():
            PlatformStack(app, deployment.name, deployment.platform, checked=True).project.finish()
    except Refused as refusal:
        raise Refused([deployment.locate(problem) for problem in refusal.problems]) from None


def _include_adoption(output: Output, deployment: Deployment) -> None:
    if deployment.adoption:
        from gkesmith.adopt.including import AdoptedStack  # Few deployments need it.

        stack = AdoptedStack(
            output.configurations[deployment.name], deployment, deployment.adoption
        )
        output.configurations[deployment.name] = stack.document
        for warning in stack.warnings:
            print(warning, file=sys.stderr)


def _finish_platforms(app: cdktf.App) -> None:
    """Inside `synth`, a refusal would come wrapped in a JavaScript traceback."""
    for stack in app.node.children:
        for child in stack.node.children:
            if isinstance(child, Project):
                child.finish()


def _with_progress(deployments: Sequence[Deployment]) -> Iterator[Deployment]:
    show = sys.stderr.isatty()
    for number, deployment in enumerate(deployments, 1):
        if show:
            line = f"\r\033[KSynthesizing {deployment.name} ({number}/{len(deployments)})"
            print(line, end="", file=sys.stderr, flush=True)
        yield deployment
    if show:
        print("\r\033[K", end="", file=sys.stderr, flush=True)
