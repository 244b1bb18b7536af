# shellcheck shell=sh
# Workloads of one odd shape each, on which a careless algorithm costs the square of their size.
# Each function takes a size, and prints a program in toy or in IR.

# repeat N TEXT: prints the text N times, with each # replaced by a number from 1 to N.
repeat() {
    TEXT=$2 awk -v count="$1" 'BEGIN {
        pieces = split(ENVIRON["TEXT"], piece, "#")
        for (i = 1; i <= count; i++)
            for (j = 1; j <= pieces; j++) printf "%s%s", piece[j], j < pieces ? i : "\n"
    }'
}

variables_toy() {
    echo 'extern int step(int n); int main() {'
    repeat "$1" 'int v#;'
    echo 'try {'
    repeat "$1" 'v# = step(#);'
    echo '} catch (...) {'
    repeat "$1" 'step(v#);'
    echo '} }'
}

catches_toy() {
    repeat "$1" 'struct Error# { int code; }'
    echo 'extern int step(int n); int main() { try { step(0); }'
    repeat "$1" 'catch (Error# &error) { step(error.code); }'
    echo '}'
}

# Statements may nest only 200 deep, so the size is shared among 128 nests.
nested_toy() {
    depth=$((($1 + 127) / 128))
    repeat "$depth" 'struct Error# { int code; }'
    echo 'extern int step(int n);'
    repeat 128 "void nest#() { $(repeat "$depth" 'try { step(#);')
        $(repeat "$depth" '} catch (Error# &error) { step(error.code); }') }"
}

tries_toy() {
    echo 'void fail(int n) { throw n; } int main() { int sum;'
    repeat "$1" 'try { fail(#); } catch (int n) { sum += n; }'
    echo 'return sum - sum; }'
}

# A value may have only 1,024 parts, so the chain goes round the array.
inserts_ll() {
    awk -v n="$1" 'BEGIN {
        parts = n < 10240 ? int((n + 9) / 10) : 1024
        type = "[" parts " x i32]"
        print "define void @fill(ptr %to, i32 %n) { %a0 = load " type ", ptr %to"
        for (i = 0; i < n; i++) printf "%%a%d = insertvalue %s %%a%d, i32 %%n, %d\n", i + 1, type, i, i % parts
        print "store " type " %a" n ", ptr %to ret void }"
    }'
}

aliases_ll() {
    echo '@a0 = global i32 0'
    awk -v n="$1" 'BEGIN { for (i = 0; i < n; i++) printf "@a%d = alias i32, ptr @a%d\n", i + 1, i }'
}

# The indirectbr goes to each of its targets in turn.
indirect_ll() {
    echo "@labels = constant [$(($1 + 1)) x ptr] ["
    repeat "$1" 'ptr blockaddress(@main, %b#),'
    echo 'ptr blockaddress(@main, %done)]
        define i32 @main() { entry: %count = alloca i32 store i32 0, ptr %count br label %next
        next: %i = load i32, ptr %count %slot = getelementptr ptr, ptr @labels, i32 %i
        %label = load ptr, ptr %slot indirectbr ptr %label, ['
    repeat "$1" 'label %b#,'
    echo 'label %done]'
    repeat "$1" 'b#: store i32 #, ptr %count br label %next'
    echo 'done: ret i32 0 }'
}
