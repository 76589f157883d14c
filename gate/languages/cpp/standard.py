"""What the standard libraries supply, so that a name which they have is never reported as gone.

If a repository drops its own `strdup`, the calls of it go to the one in `<string.h>`.
"""

from __future__ import annotations

from gate.languages.cpp.tokens import words
from gate.regex import lazy

_C_HEADERS = words(
    "assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign stdarg stdatomic "
    "stdbool stddef stdint stdio stdlib stdnoreturn string strings tgmath threads time uchar wchar wctype unistd fcntl "
    "pthread dirent dlfcn poll netdb sched semaphore syslog termios pwd grp getopt libgen glob fnmatch regex memory "
    "malloc alloca endian features io process direct intrin immintrin utime"
)
_SYSTEM_FOLDERS = ("sys/", "netinet/", "arpa/", "net/", "linux/", "mach/")
_SUPPLIES_ONLY_MACROS = lazy(r"gtest|gmock|catch|doctest|benchmark|cmocka|unity|(config|version|export)\.h").search

_NAMES = words(
    """
    abort abs accept access alloca asprintf assert atexit atof atoi atol atoll basename bcopy bind bsearch bzero calloc
    ceil chdir chmod clock clock_gettime close closedir connect cos dirname dup dup2 errno exit exp fabs fclose fcntl
    fdatasync fdopen feof ferror fflush ffs fgetc fgets fileno floor fmax fmin fmod fopen fork fprintf fputc fputs fread
    free fscanf fseek fstat fsync ftell ftruncate fwrite getaddrinfo getc getchar getcwd getdelim getenv getline getopt
    getopt_long getpid gettimeofday gmtime gmtime_r htonl htons inet_ntop inet_pton ioctl isalnum isalpha isatty isblank
    isdigit isfinite isinf islower isnan isprint ispunct isspace isupper isxdigit kill labs link listen llabs localtime
    localtime_r log log10 log2 longjmp lround lseek malloc memchr memcmp memcpy memmem memmove memrchr memset mkdir
    mkstemp mktime mmap munmap nanosleep ntohl ntohs offsetof open opendir perror pipe poll posix_memalign pow pread
    printf putc putchar puts pwrite qsort raise rand random read readdir realloc reallocarray realpath recv remove
    rename rewind rmdir round scanf select send setenv setjmp signal sin sleep snprintf socket sprintf sqrt srand sscanf
    stat stpcpy strcasecmp strcasestr strcat strchr strcmp strcpy strcspn strdup strerror strerror_r strftime strlcat
    strlcpy strlen strncasecmp strncat strncmp strncpy strndup strnlen strpbrk strptime strrchr strsep strspn strstr
    strtod strtof strtok strtok_r strtol strtoll strtoul strtoull system tan time timegm tolower toupper trunc unlink
    usleep va_arg va_copy va_end va_start vasprintf vfprintf vprintf vsnprintf vsprintf wait write
    bool true false NULL EOF FILE BUFSIZ PATH_MAX INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN
    ULLONG_MAX SIZE_MAX SSIZE_MAX UINT32_MAX UINT64_MAX INT32_MAX INT64_MAX CHAR_BIT M_PI EXIT_SUCCESS EXIT_FAILURE
    static_assert size_t ssize_t off_t time_t pid_t socklen_t timespec timeval stdin stdout stderr
    """
)
_FAMILIES = lazy(
    r"__\w+|(pthread|posix|sem|sched|epoll|atomic|mtx|thrd|cnd)_\w+|u?int(_least|_fast)?\w*_t|U?INT\w+_(MIN|MAX|C)|"
    r"(PRI|SCN)[diouxX]\w+|(O|F|SO|SOL|SOCK|AF|PF|AI|EAI|MSG|IP|IPV6|IPPROTO|TCP|MAP|PROT|SEEK|CLOCK|FD|DBL|FLT)_\w+|"
    r"S_I\w+|SIG[A-Z\d]{2,6}|POLL[A-Z]+|E(NO|CONN|ADDR|NET|HOST|PROTO|AGAIN|INTR|INVAL|INPROG|WOULD|TIMEDOUT|OVERF)[A-Z]*"
).fullmatch

IN_STD = words(
    """
    accumulate advance all_of any any_of apply array begin binary_search byte clamp copy copy_if count count_if data
    deque distance empty end equal erase exchange fill find find_if for_each format forward function gcd get hash
    invoke iota lcm lerp list lower_bound make_pair make_shared make_tuple make_unique map max max_element merge min
    min_element move mutex none_of optional pair partition print queue reduce remove_if replace reverse rotate search
    set shared_ptr shuffle size sort span stack stod stoi stol string string_view swap thread tie to_string transform
    tuple unique unique_ptr unordered_map unordered_set upper_bound variant vector visit
    """
)
"""What `using namespace std`, or an argument from that namespace, brings in."""


def is_standard_name(name: str) -> bool:
    """Whether C or POSIX has this name."""
    return name in _NAMES or _FAMILIES(name) is not None


def is_standard_header(spec: str) -> bool:
    return spec.removesuffix(".h") in _C_HEADERS or spec.startswith(_SYSTEM_FOLDERS) or not {".", "/"} & set(spec)


def is_harmless_header(spec: str) -> bool:
    """Whether a header from outside is known not to supply what a repository would have declared itself."""
    return is_standard_header(spec) or _SUPPLIES_ONLY_MACROS(spec) is not None
