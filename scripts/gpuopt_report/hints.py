"""What the user could change about a refusal. Those that nobody can help have no hint."""

from .model import Decision

RESTRICT = "If the arrays never overlap, declare the pointer parameters __restrict__."
PTXAS = "Put the CUDA toolkit's ptxas on PATH, or name it with -mllvm -gpuopt-ptxas=PATH."
REGISTERS = (
    "If blocks never have more than N threads, __launch_bounds__(N) may allow more registers. "
    "Otherwise keep fewer values live in the loop."
)
LONG_LOOPS = (
    "If large grids never run this loop for only a few iterations, "
    "compile with -mllvm -gpuopt-long-loops."
)
SPLIT_LOOP = "Split the loop into several smaller ones."
SPLIT_KERNEL = "Split the kernel into smaller ones, or mark its rarely run parts __noinline__."
OWN_KERNEL = "Move the work outside the loop into a kernel of its own."
EXPLICIT_FMA = "Say how to round with fmaf or __fadd_rn, or compile with -ffp-contract=off."
OPTED_IN = "Remove the opt-out if it is no longer needed."
FORCE_INLINE = "Mark the function __forceinline__, without __noinline__ or recursion."

# A name alone, or a name and words of the reason where the name has several causes. The first
# entry that fits is taken.
HINTS: dict[str | tuple[str, str], str] = {
    # Aliasing
    "Unbounded": f"{RESTRICT} Or accumulate in a local variable.",
    "SameArray": "Keep the cell that the loop reuses in a local variable.",
    "UnstableLoad": "Read the bound or pointer into a local variable before the loop.",
    "TooManyChecks": RESTRICT,
    "GuardAlwaysFails": "If the algorithm allows, write to another array than the one it reads.",
    "InnerReadsOutput": f"Write the results to a separate array. {RESTRICT}",
    # The shape of a loop
    "EarlyExit": "Turn the break or return into a bound that is computed before the loop.",
    "NotCounted": "Count with an int and a fixed step, to a bound computed before the loop.",
    "Irreducible": "Replace any goto into a loop with structured control flow.",
    "Pragma": "If the loop has '#pragma unroll N' or 'nounroll', remove it.",
    "InnerStore": "Accumulate in a local variable, and store it once after the inner loop.",
    "ConditionalInner": "Move the condition out of the outer loop, or into the inner one.",
    "NotSingleInner": "Give each inner loop its own outer loop, or fuse the inner loops.",
    "TooDeep": "Collapse two of the loops into one, or spread the outermost over threads.",
    "TooManyAccesses": SPLIT_LOOP,
    "TooLarge": SPLIT_LOOP,
    ("Synchronizes", "an atomic"): (
        "If it is in a loop, accumulate locally and do one atomic operation after it."
    ),
    ("Synchronizes", "volatile"): "Remove volatile, unless other threads change that memory.",
    ("Synchronizes", "a call"): "Move the call (printf, assert) out, or let it be inlined.",
    ("Synchronizes", "inline assembly"): "Use an intrinsic in place of the assembly.",
    "DivergentGuard": "Give the loop the same bounds in every thread of the block.",
    # Roundings and assembly
    ("UncertainRounding", "without ptxas"): PTXAS,
    "UncertainRounding": EXPLICIT_FMA,
    "NoRoundingMode": EXPLICIT_FMA,
    "FoldedApproximation": "Use the exact function in place of the fast one.",
    "OpenDeclaration": "Put the assembly's declarations and labels inside braces.",
    # Registers and size
    "Spills": REGISTERS,
    "OverBudget": REGISTERS,
    ("NoGain", "would not fit the registers"): REGISTERS,
    ("NoGain", "some launches would be slower"): LONG_LOOPS,
    ("Loss", "left as it was"): LONG_LOOPS,
    ("Budget", "rule out blocks that launch today"): (
        "If blocks never have more than N threads, __launch_bounds__(N) may allow more registers."
    ),
    ("Budget", "register cap allows"): "Raise -maxrregcount or -gpuopt-max-registers.",
    ("Budget", "-gpuopt-long-loops"): LONG_LOOPS,
    ("TooMuchCode", "loops that index it"): "Make the array, or the loops over it, smaller.",
    ("TooMuchCode", "the kernel would have"): SPLIT_KERNEL,
    "CompileTime": "Move this kernel into a file of its own.",
    # Private arrays, calls and divisions
    "VariableIndex": "Index the array with constants, or in loops of constant length.",
    "LargeArray": "Make the array smaller, or move it to shared memory.",
    "AddressTaken": "Pass the array only to inlined functions, and store no pointer to it.",
    "PrivateArray": "Give the loop a constant length, for example with a template parameter.",
    "NoInline": "Remove __noinline__.",
    "Recursive": "Rewrite the recursion as a loop.",
    "Incompatible": "Compile the function with the same options as the kernel.",
    "ExternalCall": "Define the function in this file and make it static; avoid function pointers.",
    "UnknownWidth": "If the values fit, divide in 32 bits.",
    # Variants
    "NotSingleLoop": "If the loops' iterations are independent, give each nest its own kernel.",
    "ReadsOutput": OWN_KERNEL,
    "OutsideStore": OWN_KERNEL,
    "NoGlobalIndex": "Use the x indices only as blockIdx.x * blockDim.x + threadIdx.x.",
    "IgnoredDimension": "If the grid has several blocks, check that they do not race on a cell.",
    "LocalMemory": "Index private arrays with constants, so that they fit in registers.",
    "Copy": "Copy element by element in place of memcpy, memset or a large assignment.",
    "Call": FORCE_INLINE,
    # The build
    ("Excluded", "not inlined"): FORCE_INLINE,
    ("Excluded", "for size"): "Compile with -O2 or -O3 in place of -Os or -Oz.",
    ("Excluded", "instructions"): SPLIT_KERNEL,
    ("Excluded", "label"): "Replace the computed goto with a switch.",
    ("Excluded", "annotation"): OPTED_IN,
    "OptedOut": OPTED_IN,
    "Disabled": "Take it out of -gpuopt-disable.",
    "PtxasFailed": f"{PTXAS} If it timed out, raise -gpuopt-ptxas-timeout.",
    "Unchecked": PTXAS,
    "UncheckedPressure": PTXAS,
    "UncheckedOccupancy": PTXAS,
}


def hint_for(decision: Decision) -> str | None:
    if decision.kind == "Passed":
        return None
    for key, hint in HINTS.items():
        name, words = (key, "") if isinstance(key, str) else key
        if name == decision.name and words in decision.text:
            return hint
    return None


def with_hints(decisions: list[Decision]) -> list[tuple[Decision, str | None]]:
    """Pairs each decision with its hint, which is given only once at a location."""
    seen = set()
    pairs = []
    for decision in decisions:
        hint = hint_for(decision)
        pairs.append((decision, None if (decision.location, hint) in seen else hint))
        seen.add((decision.location, hint))
    return pairs
