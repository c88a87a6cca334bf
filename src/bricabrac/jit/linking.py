"""A quicker way to compile a function that only other compiled functions call.

Numba would optimise the function with all its callees, and make machine code of it. Each caller
would then repeat that work on its own copy. So the time to compile a chain of calls would grow with
the square of the chain's length.
"""

from typing import Any

from llvmlite.binding import Linkage
from numba.core import codegen, compiler


class _ForLinking(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Code that is optimised and made into machine code only inside a caller that Python calls."""

    def _optimize_final_module(self) -> None:
        self._shared_module = self._final_module.clone()
        for function in self._shared_module.functions:
            if not function.is_declaration and function.linkage == Linkage.external:
                function.linkage = Linkage.linkonce_odr
        for function in self._final_module.functions:
            if not function.is_declaration:
                function.linkage = Linkage.available_externally  # LLVM makes no code for it


class CalleeCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> object:
        self.state.library = _ForLinking(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)
