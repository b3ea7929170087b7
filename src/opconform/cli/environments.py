"""`opconform env`."""

from typing import Annotated

import typer

from opconform.errors import InputError

app = typer.Typer(
    help="Build and inspect backends' environments.", no_args_is_help=True, rich_markup_mode=None
)


@app.command()
def create(names: Annotated[list[str], typer.Argument(help="Shipped backends or backend files.")]) -> None:
    """Build backends' own environments in the cache folder. No other command downloads anything."""
    from opconform.backends import environments
    from opconform.spec.backend import load_backend

    problems = []
    for name in names:
        try:
            backend = load_backend(name)
            recipes = [
                r for r in (environments.python_recipe(backend), environments.npm_recipe(backend)) if r
            ]
            for recipe in recipes:
                state = "already built in" if recipe.is_built else "building"
                print(f"{backend.name}: {state} {recipe.folder}", flush=True)
                environments.create(recipe)
            if not recipes:
                print(f"{backend.name}: needs no environment of its own")
        except InputError as error:
            problems += [f"{name}: {problem}" for problem in error.problems]
    if problems:
        raise InputError(*problems)


@app.command("list")
def list_(
    names: Annotated[list[str] | None, typer.Argument(help="Default: every shipped backend.")] = None,
    start: Annotated[
        bool, typer.Option("--start", help="Also start each backend, which imports its framework.")
    ] = False,
) -> None:
    """Show each backend's state, and the remedy where it cannot run."""
    from opconform.backends.environments import Broken, Unavailable, interpreter
    from opconform.backends.worker import START_TIMEOUT, Worker
    from opconform.spec.backend import load_backend, shipped_backends

    for backend in map(load_backend, names or shipped_backends()):
        try:
            state = f"installed    {interpreter(backend)}"
            # Only a started backend can tell whether there is a GPU, or a browser that works.
            if start or backend.get("needs_gpu") or backend.get("npm"):
                with Worker(backend, START_TIMEOUT) as worker:
                    state = f"ready        {worker.abilities.version} on {worker.abilities.device}"
        except Broken as error:
            state = f"broken       {error}"
        except Unavailable as error:
            state = f"unavailable  {error}"
        print(
            f"{backend.name:<22} {'default' if backend.layers[0].model.default else '':<8} {state}",
            flush=True,
        )
