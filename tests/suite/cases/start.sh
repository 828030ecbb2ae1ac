# shellcheck shell=bash
# What the cases of start.txt use.

# Switches the start-up cache on, in ./cache, and puts a jar of our own at ./a.jar.
caching() {
    own_jdk
    # A build starts over if an input's ctime changes, as it does when other cases make links.
    find jdk -type f -path '*/lib/*' \( -name libjvm.so -o -name modules -o -path 'jdk/jre/lib/*.jar' \) \
        -exec sh -c 'for file; do cp -p "$file" copy && mv copy "$file"; done' - {} +
    export JLI_START=cached JLI_CACHE_DIR=$PWD/cache
    cp jars/act.jar a.jar
}

app() { java "$@" -jar a.jar version; }
why() { traced "$@" | grep -a 'Start-up cache'; }

# Waits for the builders.
built() {
    while compgen -G 'cache/*/pending' >/dev/null; do sleep 0.1; done
    flock cache true
}

warmed() { caching && app "$@" >/dev/null && built; }

# Changes the program in ./a.jar, but neither its size, its mtime nor its inode.
rebuild() {
    touch -r a.jar stamp
    cat jars/act-two.jar >a.jar
    touch -r stamp a.jar
}

# The pid of the process that waits for the lock on ./cache.
waiting_builder() { awk -v inode=":$(stat -c %i cache)" '$2 == "->" && $7 ~ inode "$" { print $6; found = 1 } END { exit !found }' /proc/locks; }
