# Prints an input of the given `shape` and size `n`, for limits_test.sh.

function repeat(text, count) {
    while (count-- > 0) printf "%s", text
}

function line(text) { print text }

function declare() {
    line("declare i32 @__CxxFrameHandler3(...)\ndeclare i32 @__C_specific_handler(...)")
    line("declare void @g(i32)\ndeclare void @use(ptr)\ndeclare ptr @llvm.eh.actions(...)")
    line("declare void @llvm.eh.begincatch(ptr, ptr)\ndeclare void @llvm.eh.endcatch()")
}

function start(personality) {
    declare()
    line("define void @f(i1 %c) personality ptr @" personality " {\nentry:")
}

function start_cxx() { start("__CxxFrameHandler3") }

function invoke(normal, pad) { line("invoke void @g(i32 0) to label %" normal " unwind label %" pad) }

function local(size, name) { line(name " = alloca [" size " x i8]\ncall void @use(ptr " name ")") }

# Invokes in a row, each with its own pad p0, p1...
function invokes(count, i) {
    for (i = 0; i < count; i++) { invoke("n" i, "p" i); line("n" i ":") }
    line("ret void")
}

function data(i) {
    if (shape == "type_size") line("@v = external global [" n " x i8]")
    else if (shape == "type_nesting") {
        printf "@v = external global "; repeat("[1 x ", n); printf "i8"; repeat("]", n); line("")
    } else if (shape == "constant_nesting") {
        printf "@v = global ptr "; repeat("getelementptr (i8, ptr ", n)
        printf "@v"; repeat(", i32 1)", n); line("")
    } else if (shape == "global_alignment") line("@v = global i8 1, align " n)
    else if (shape == "common_alignment") line("@v = common global i8 0, align " n)
    else if (shape == "section")
        for (i = 0; i < 2; i++) line("@v" i " = global [" n " x i8] zeroinitializer")
    else return 0
    return 1
}

function code() {
    if (shape == "atomic") line("target triple = \"i686-pc-windows-msvc\"")
    declare()
    line("define void @f(ptr %p, ptr %q) personality ptr @__CxxFrameHandler3 {\nentry:")
    if (shape == "value_number") line("%" n " = load i8, ptr %p")
    else if (shape == "frame") local(n, "%a")
    else if (shape == "two_locals") { local(n, "%a"); local(n, "%b") }
    else if (shape == "scalars")
        line("%v = load [" n " x i8], ptr %p\ncall void @g(i32 0)\nstore [" n " x i8] %v, ptr %q")
    else if (shape == "integer") line("%v = load i" n ", ptr %p\nstore i" n " %v, ptr %q")
    else if (shape == "lanes") line("%v = load <" n " x i8>, ptr %p\nstore <" n " x i8> %v, ptr %q")
    else if (shape == "byval_alignment") line("call void @use(ptr byval(i32) align " n " %p)")
    else if (shape == "atomic") line("store atomic i" n " 0, ptr %p seq_cst, align 16")
    else if (shape == "catch_alignment") {
        line("%e = alloca i32, align " n); invoke("done", "try")
        line("try:\n%t = catchswitch within none [label %catch] unwind to caller")
        line("catch:\n%c = catchpad within %t [ptr @type, i32 0, ptr %e]")
        line("catchret from %c to label %done\ndone:")
    } else exit 2
    line("ret void\n}\n@type = external global i8")
}

function guards(first, i) {
    for (i = first; i < first + n; i++) line("Guard g" i "{" i "}; step(" i ", at);")
}

# n objects alive at once in each of a function, its try and its catch. Each run throws elsewhere.
function objects() {
    line("struct Guard { int id; ~Guard() { print(id); } }")
    line("void step(int i, int at) { if (i == at) throw 1.5; }\nvoid f(int at) {")
    guards(0); line("try {"); guards(n); line("throw 1; } catch (int) {"); guards(2 * n); line("} }")
    line("int main() { for (int at = 0; at < " 3 * n "; at += 7) try { f(at); } catch (...) { print(-1); } }")
}

function toy(i) {
    if (shape == "toy_statements") { printf "void f() "; repeat("{", n); repeat("}", n) }
    else if (shape == "toy_parentheses") {
        printf "int f(int x) { return "; repeat("(", n); printf "x"; repeat(")", n); printf "; }"
    } else if (shape == "toy_chain") { printf "int f(int x) { return x"; repeat("+x", n); printf "; }" }
    else if (shape == "toy_size") printf "extern int v[%s];", n
    else if (shape == "toy_objects") objects()
    else if (shape == "toy_bases") {
        line("struct S1 { int x; }")
        for (i = 2; i <= n; i++) line("struct S" i " : S" (i - 1) " {}")
    } else exit 2
    line("")
}

# n cleanups run on into the same n instructions, or blocks.
function shared_code(i) {
    start_cxx(); invokes(n)
    for (i = 0; i < n; i++) line("p" i ":\ncleanuppad within none []\nbr label %s0")
    line("s0:")
    for (i = 1; i <= n; i++)
        line(shape == "shared_blocks" ? "br label %s" i "\ns" i ":" : "store volatile i8 0, ptr null")
    line("unreachable\n}")
}

function nested_loops(i) {
    line("define void @f(i1 %c) {\nbr label %h1")
    for (i = 1; i <= n; i++) line("h" i ":\nbr label %" (i < n ? "h" (i + 1) : "l" n))
    for (i = n; i >= 1; i--) line("l" i ":\nbr i1 %c, label %h" i ", label %l" (i - 1))
    line("l0:\nret void\n}")
}

# Each level has two pads, a and b, and each of them holds both pads of the next.
function enter_level(level, tag) {
    invoke("m" tag, "a" level); line("m" tag ":"); invoke("e" tag, "b" level); line("e" tag ":")
}

function end_pad_parents(i, side, pad) {
    start_cxx(); enter_level(0, ""); line("ret void")
    for (i = 0; i < n; i++)
        for (side = 0; side < 2; side++) {
            pad = (side ? "b" : "a") i
            line(pad ":\n%t" pad " = cleanuppad []")
            if (i + 1 < n) enter_level(i + 1, pad)
            line("unreachable")
        }
    line("}")
}

# Cleanups n deep, each of which also unwinds to one that they all share.
function end_pad_search(i) {
    start_cxx(); invoke("done", "p0"); line("done:\nret void")
    for (i = 0; i < n; i++) {
        line("p" i ":\n%t" i " = cleanuppad []"); invoke("m" i, "p" n)
        line("m" i ":"); invoke("e" i, "p" (i + 1)); line("e" i ":\nunreachable")
    }
    line("p" n ":\n%t = cleanuppad []\nunreachable\n}")
}

function catch_all(pad) {
    line(pad ":\n%l" pad " = landingpad { ptr, i32 } catch ptr null")
    line("%x" pad " = extractvalue { ptr, i32 } %l" pad ", 0")
    line("call void @llvm.eh.begincatch(ptr %x" pad ", ptr null)")
}

function nested_catches(i) {
    start_cxx(); invoke("done", "p0"); line("done:\nret void")
    for (i = 0; i < n; i++) {
        catch_all("p" i)
        if (i + 1 < n) { invoke("e" i, "p" (i + 1)); line("e" i ":") }
        line("unreachable")
    }
    line("}")
}

function handlers(i) {
    start_cxx(); invokes(n)
    for (i = 0; i < n; i++)
        line("p" i ":\nlandingpad { ptr, i32 } cleanup\ncall void @g(i32 " i ")\nresume { ptr, i32 } undef")
    line("}")
}

function listing_pad(pad, actions) {
    line(pad ":\nlandingpad { ptr, i32 } cleanup")
    line("%r" pad " = call ptr (...) @llvm.eh.actions(" actions ")\nindirectbr ptr %r" pad ", []")
}

function catch_action(handler) { return "i32 1, ptr null, i32 -1, ptr @" handler }

# Catches that are already outlined, n deep. With two at each level, each uses both of the next.
function outlined_catches(sides, i, side, inner) {
    declare()
    for (i = 0; i <= n; i++)
        for (side = 0; side < (i ? sides : 1); side++) {
            printf "%s", i ? "define internal ptr @h" i "." side "(ptr %0, ptr %1)" : "define void @f()"
            line(" personality ptr @__CxxFrameHandler3 {\nentry:")
            repeat("store volatile i8 0, ptr null\n", sides > 1 ? 200 : 0)
            for (inner = 0; i < n && inner < sides; inner++) { invoke("n" inner, "p" inner); line("n" inner ":") }
            line("unreachable")
            for (inner = 0; i < n && inner < sides; inner++)
                listing_pad("p" inner, catch_action("h" (i + 1) "." inner))
            line("}")
        }
}

# Each cleanup reads the code, so it needs a filter beside it and cannot be part of a chain.
function entries(i) {
    line("declare i32 @llvm.eh.exceptioncode()")
    start("__C_specific_handler"); invokes(n)
    for (i = 0; i < n; i++) {
        line("p" i ":\nlandingpad { ptr, i32 } cleanup\nbr label %c" i)
        line("c" i ":\n%code" i " = call i32 @llvm.eh.exceptioncode()\ncall void @g(i32 %code" i ") nounwind")
        line(i ? "br label %c" (i - 1) : "resume { ptr, i32 } undef")
    }
    line("}")
}

# One chain of n cleanups, ahead of n different ends.
function tails(i) {
    start_cxx(); invokes(n)
    for (i = 0; i < n; i++) listing_pad("p" i, "i32 2, ptr @link" n ", i32 0, ptr @h" i)
    line("}")
    for (i = 0; i < n; i++) {
        line("define internal void @h" i "(ptr %0, ptr %1) {\nret void\n}")
        printf "@link%d = internal constant { i32, ptr, ptr } { i32 %d, ptr @h0, ", i + 1, i + 1
        line("ptr " (i ? "@link" i : "null") " }, section \"llvm.eh.chains\"")
    }
}

BEGIN {
    if (shape ~ /^toy_/) toy()
    else if (shape ~ /^shared_/) shared_code()
    else if (shape == "end_pad_parents") end_pad_parents()
    else if (shape == "end_pad_search") end_pad_search()
    else if (shape == "nested_catches") nested_catches()
    else if (shape == "nested_handlers") outlined_catches(1)
    else if (shape == "handler_uses") outlined_catches(2)
    else if (shape == "nested_loops") nested_loops()
    else if (shape == "handlers") handlers()
    else if (shape == "entries") entries()
    else if (shape == "tails") tails()
    else if (!data()) code()
}
