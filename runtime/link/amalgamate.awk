# awk -v root=DIR -v version=V -f amalgamate.awk FILE...
# Joins the core's C files, named from the root of the source tree, into acc_core.c. Each of our
# headers is copied to where it is first included.

function copy(path,    line, header, status) {
    if (copied[path]++)
        return
    print "\n/* ==== " path " ==== */"
    while ((status = (getline line < (root "/" path))) > 0) {
        if (split(line, header, "\"") == 3 && header[1] == "#include ")
            copy(header[2])
        else if (line != "#include <acc.h>")
            print line
    }
    if (status < 0) {
        print "cannot read " path > "/dev/stderr"
        exit 1
    }
    close(root "/" path)
}

BEGIN {
    print "/* acc_core.c: the core of acc " version ", in one file. Compile it as C11, with acc.h beside it."
    print " * It is generated from the files named below, so make your changes there."
    print " *"
    while ((getline line < (root "/LICENSE")) > 0)
        print " *" (line == "" ? "" : " " line)
    print " */"
    copy("runtime/link/prologue.h")
    print "\n#include \"acc.h\""
    for (i = 1; i < ARGC; i++)
        copy(ARGV[i])
}
