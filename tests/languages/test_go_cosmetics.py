"""Which edits of Go are cosmetic."""

import re

import pytest

from tests.languages.tokens import C_COMMENTS, STRINGS, is_cosmetic, silent_edits

SAMPLE = r"""package shop

// #define WIDTH 8
import "C"
import _ "embed"

//go:embed logo.png
var logo []byte
var first, second = pair()
var _ Sizer = (*Set[int])(nil)

const (
	_ = 1 << (10 * iota)
	Small
	Name, Rate = "a b\n", 0x1p-2 + 3i
)

type (
	ID            = map[string][]*int
	Number        interface{ ~int | float64 }
	Set[T Number] struct {
		a, b T `json:"a b"`
		_    [4]byte
		*io.Reader
	}
)
type Sizer interface {
	fmt.Stringer
	Size(unit rune, more ...int) (n int, err error)
}

func (s *Set[T]) Map[U any](in <-chan T, out chan<- U) (U, bool) {
	defer func() { recover() }()
	go s.run(in, 'x', new(1+2), list...)
outer:
	for i := 0; i < 3; i++ {
		for k, v := range s.items[1:2:3] {
			if x, ok := v.(Sizer); ok && !x.Big() {
				continue outer
			} else {
				k -= (i + 1) * 2 &^ 7
			}
		}
	}
	switch t := any(s).(type) {
	case nil, []int:
		goto outer
	default:
	}
	switch n := len(in); n {
	case 1:
		fallthrough
	}
	select {
	case v := <-in:
		out <- &Point{X: v, Y: [...]int{2: 1}}
	}
	return zero[U](), false
}
"""
COMMENTS = rf"(?!//go:|// #)(?:{C_COMMENTS})"
HARMLESS = {
    "an empty statement": lambda edit: edit.new == ";" and not edit.after.partition("\n")[0].strip(),
    "white space in C": lambda edit: edit.line.startswith("// #") and not re.match(r"[\w#/]", edit.old),
}


def test_no_token_is_cosmetic():
    assert silent_edits("a.go", SAMPLE, COMMENTS, HARMLESS, strings=STRINGS + "|`[^`]*`") == []


def cosmetic(old, new):
    return is_cosmetic("a.go", f"package a\n{old}\n", f"package a\n{new}\n")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('var A = errors.New("a")\nvar B = errors.New("b")', 'var B = errors.New("b")\nvar A = errors.New("a")'),
        ("var A = next()\nvar B = 1", "var B = 1\nvar A = next()"),
        ("var A = next()\nvar F = func() { next() }", "var F = func() { next() }\nvar A = next()"),
        ("var A = next()\nvar B = next()", "var (\nA = next()\nB = next()\n)"),
        ("var A = B\nvar B = 1", "var B = 1\nvar A = B"),
        ('import _ "a"\nimport _ "b"', 'import (\n_ "b"\n_ "a"\n)'),
        ("func (a T) M() {}", "func (_ T) M() {}"),
        ("var A = 0XFF + 017i", "var A = 0xFF + 17i"),
        ('// Notes.\n\n// int a;\nimport "C"', '// Other notes.\n\n/*\n\tint a;\n*/\nimport "C"'),
        ("func F() {\n// Output: 1\n}", "func F() {\n// Output: 2\n}"),
    ],
)
def test_cosmetic(old, new):
    assert cosmetic(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("var A = n\nvar B = next()", "var B = next()\nvar A = n"),
        ("var A = <-c\nvar B = <-c", "var B = <-c\nvar A = <-c"),
        ("var A = get[int](c)\nvar B = get[int](c)", "var B = get[int](c)\nvar A = get[int](c)"),
        ("var _ = setUp()\nvar A = next()", "var A = next()\nvar _ = setUp()"),
        ("var A, B = pair()", "var B, A = pair()"),
        ("const (\nA, B = iota, -iota\nC, D\n)", "const (\nA, B = iota, -iota\nD, C\n)"),
        ("const A = 1", "var A = 1"),
        ("func init() { a() }\nfunc init() { b() }", "func init() { b() }\nfunc init() { a() }"),
        ("func F()", "func F() {}"),
        ("func (a T) M() { a.f() }", "func (b T) M() { a.f() }"),
        ("type T struct { _ [4]byte; a int }", "type T struct { a int; _ [4]byte }"),
        ("var A = 0o17i", "var A = 017i"),
        ("type any = int\nvar A any", "type any = int\nvar A interface{}"),
        ('// #define A\n// 1\nimport "C"', '// #define A 1\nimport "C"'),
        ('// char *a = "x y";\nimport "C"', '// char *a = "x  y";\nimport "C"'),
        ('// int a;\nimport "C"', '// int a;\n\nimport "C"'),
        ('//go:generate echo "a b"', '//go:generate echo "a  b"'),
        ("//go:noinline\nfunc A() {}\nfunc B() {}", "func A() {}\n//go:noinline\nfunc B() {}"),
        ("// +kubebuilder:validation:Minimum=1\ntype A int", "// +kubebuilder:validation:Minimum=2\ntype A int"),
        ("type A struct {\n// +k8s:min=1\nB int\n}", "type A struct {\n// +k8s:min=2\nB int\n}"),
        ("func Example() {\nf()\n// Output:\n// 1\n}", "func Example() {\nf()\n// Output:\n// 2\n}"),
        ('var A, B = new(1), "new(1)"', 'var A, B = new(1), "nEw(1)"'),
    ],
)
def test_not_cosmetic(old, new):
    assert not cosmetic(old, new)
