"""Test the rules' tests: break the rules in one small way at a time, and count how often a test notices.

The mutants are mutmut's. They are run here, because `mutmut run` takes no sample, and keeps in each worker whatever
the unbroken code had cached. Each is written into a copy of the package, which a new process then imports.

mutmut changes only functions and methods that have no decorator but `classmethod` or `staticmethod`. It leaves out
properties, cached functions, constants, rulesets and the defaults of fields; `--wide` adds those. Neither way
touches the arguments of `len` and `isinstance`, or deletes a statement.
"""

import argparse
import difflib
import importlib.util
import multiprocessing
import os
import pickle
import random
import resource
import shutil
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import coverage
import libcst
import pytest
from mutmut.configuration import config
from mutmut.mutation.file_mutation import Mutation, MutationVisitor
from mutmut.mutation.mutators import mutation_operators
from mutmut.mutation.pragma_handling import get_ignored_lines

REQUIRED = 0.9
MEMORY = 2 * 1024**3  # a mutant may loop for ever, and fill memory as it goes
COPY = config().mutants_dir.resolve()
PACKAGE = config().source_paths[0]
TESTS = config().pytest_add_cli_args_test_selection
COVERED = COPY / "covered.pickle"
NOTICED = (pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.INTERRUPTED, pytest.ExitCode.USAGE_ERROR)


@dataclass
class Mutant:
    path: Path
    module: libcst.Module
    mutation: Mutation

    @property
    def code(self) -> str:
        return self.module.deep_replace(self.mutation.original_node, self.mutation.mutated_node).code

    def __str__(self) -> str:
        diff = difflib.unified_diff(self.module.code.splitlines(), self.code.splitlines(), n=0)
        changed = [f"    {line[0]} {line[1:].strip()}" for line in list(diff)[2:] if line[0] in "+-"]
        return "\n".join([f"{self.path.relative_to(COPY)}:{self.mutation.source_span.start_line}", *changed])


class WideVisitor(MutationVisitor):
    """Finds mutations in decorated functions too, which mutmut skips."""

    def _skip_node_and_children(self, node: libcst.CSTNode) -> bool:
        return not isinstance(node, libcst.FunctionDef) and super()._skip_node_and_children(node)


def mutants_of(path: Path, *, wide: bool) -> list[Mutant]:
    code = path.read_text()
    wrapper = libcst.MetadataWrapper(libcst.parse_module(code))
    kind = WideVisitor if wide else MutationVisitor
    visitor = kind(mutation_operators, get_ignored_lines(str(path), code, wrapper, None))
    module = wrapper.visit(visitor)
    return [Mutant(path, module, each) for each in visitor.mutations if wide or _in_a_function(each)]


def _in_a_function(mutation: Mutation) -> bool:
    return isinstance(mutation.contained_by_top_level_function, libcst.FunctionDef)


def make_copy() -> None:
    shutil.rmtree(COPY, ignore_errors=True)
    for folder in (PACKAGE, Path("tests")):
        shutil.copytree(folder, COPY / folder, ignore=shutil.ignore_patterns("__pycache__", "fixtures"))
    shutil.copy("pyproject.toml", COPY)


def run_tests(tests: list[str], plugins: list[object]) -> int:
    os.chdir(COPY)
    sys.path[:0] = [str(COPY / PACKAGE.parent), str(COPY)]
    return pytest.main([*config().pytest_add_cli_args, *tests], plugins)


def run_unbroken() -> None:
    """Run every test, and note which of them reach each line."""
    tracer = coverage.Coverage(data_file=None, include=[f"{COPY / PACKAGE}/*"], config_file=False)

    class NameEachTest:
        def pytest_runtest_logstart(self, nodeid: str) -> None:
            tracer.switch_context(nodeid.partition("[")[0])

    with tracer.collect():
        status = run_tests(TESTS, [NameEachTest()])
    data = tracer.get_data()
    COVERED.write_bytes(pickle.dumps({path: data.contexts_by_lineno(path) for path in data.measured_files()}))
    sys.exit(status)


def run_broken(tests: list[str]) -> None:
    """Run some tests on the mutated copy, silently and with limited memory, and exit with their status."""
    sys.dont_write_bytecode = True
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(run_tests(["--tb=no", *tests], []))


def in_a_child(target, *args: object, seconds: float | None = None) -> int | None:
    """Call a function in a child process, and return its exit status, or None if time ran out."""
    child = multiprocessing.get_context("fork").Process(target=target, args=args)
    child.start()
    child.join(seconds)
    status = child.exitcode
    child.kill()
    child.join()
    return status


def is_killed(path: Path, code: str, tests: list[str], seconds: float) -> bool:
    """Say whether the tests fail while a file holds this code."""
    original = path.read_text()
    # Python would take the old bytecode for a file of the same size that was written in the same second.
    Path(importlib.util.cache_from_source(path)).unlink(missing_ok=True)
    path.write_text(code)
    status = in_a_child(run_broken, tests, seconds=seconds)
    path.write_text(original)
    if status is None:
        print(f"A mutant of {path.name} ran out of time, which counts as killed.")
    return status is None or status in NOTICED


def tests_for(mutant: Mutant, covered: dict[str, dict[int, list[str]]]) -> list[str]:
    """Choose the tests that reach a mutant, those of its own module first and random play last."""
    span, lines = mutant.mutation.source_span, covered.get(str(mutant.path), {})
    reaching = {test for line in range(span.start_line, span.end_line + 1) for test in lines.get(line, ())}
    if not reaching or "" in reaching:  # it is not run at all, or is run on import
        return TESTS
    return sorted(reaching, key=lambda test: ("random_play" in test, f"{mutant.path.stem}.py" not in test, test))


def check_the_check(seconds: float) -> None:
    """Exit unless the tests pass on unchanged code, and fail when every action is broken."""
    path = COPY / PACKAGE / "game.py"
    code = path.read_text()
    if is_killed(path, code, TESTS, seconds):
        sys.exit("The tests fail with nothing broken, so every mutant would count as killed.")
    if not is_killed(path, f"{code}\nGame.play = None\n", TESTS, seconds):
        sys.exit("The tests pass with the game broken, so they do not run the copy.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("modules", nargs="*", help="only paths that hold one of these, such as moves/magic")
    parser.add_argument("--sample", type=int, default=200, help="how many mutants to run")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--wide", action="store_true", help="also mutate properties, constants and defaults")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"

    make_copy()
    paths = sorted((COPY / PACKAGE).rglob("*.py"))
    if options.modules:
        paths = [path for path in paths if any(name in str(path.relative_to(COPY)) for name in options.modules)]
    began = time.monotonic()
    if not paths or in_a_child(run_unbroken) != 0:
        sys.exit("The tests fail with nothing broken." if paths else "No module has that name.")
    seconds = 10 + 3 * (time.monotonic() - began)

    covered = pickle.loads(COVERED.read_bytes())
    every = [mutant for path in paths for mutant in mutants_of(path, wide=options.wide)]
    sample = random.Random(options.seed).sample(every, min(options.sample, len(every)))
    if not sample:
        sys.exit("There is nothing to mutate there.")
    check_the_check(seconds)
    print(f"Running {len(sample)} of {len(every)} mutants, with seed {options.seed}.")
    killed = 0
    for number, mutant in enumerate(sample, start=1):
        if is_killed(mutant.path, mutant.code, tests_for(mutant, covered), seconds):
            killed += 1
        else:
            print(f"Number {number} survived: {mutant}")
    print(f"Killed {killed} of {len(sample)}: {killed / len(sample):.1%}. At least {REQUIRED:.0%} is required.")
    sys.exit(killed / len(sample) < REQUIRED)


if __name__ == "__main__":
    main()
