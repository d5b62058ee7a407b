#include "tests/conformance/random_code.h"

#include <map>

namespace statewick::test {
namespace {

struct CodeForms {
    std::vector<std::string> simple;
    std::vector<std::string> compound;
};

const std::map<char, CodeForms> codeForms{
    {'b',
     {{"true", "false", "flag", "sees", "brave", "in(S1)", "event.loud", "resumed"},
      {"($b and $b)", "($b or $b or $b)", "(not $b)", "($i < $i)", "($i >= $i)", "($i == $i)", "($f <= $f)",
       "($f > $i)", "($f != $f)", "($t == $t)", "($a != $a)", "($b == $b)", "chance($f)", "($e == $e)",
       "(elapsed(S1) >= $i)", "($b ? $b : $b)"}}},
    {'i',
     {{"0", "1", "2", "7", "(-1)", "(-3)", "46341", "2147483647", "(-2147483648)", "n", "n", "hp",
       "event.power", "event.dt", "limit", "elapsed(S1)", "len(primes)"},
      {"($i + $i)", "($i - $i)", "($i * $i)", "($i / $i)", "($i % $i)", "(-$i)", "abs($i)", "min($i, $i)",
       "max($i, $i)", "int($f)", "round($f)", "len($t)", "random(-5, $i)", "random(1, 6)", "primes[$i % 4]",
       "range($t)", "($b ? $i : $i)"}}},
    {'f',
     {{"0.0", "0.1", "0.5", "(-2.5)", "3.0", "1e300", "1e-300", "x", "x", "mood", "event.angle"},
      {"($f + $f)", "($f - $i)", "($f * $f)", "($f / $f)", "($i / 7.0)", "($f % $f)", "(-$f)", "abs($f)",
       "min($f, $f)", "max($f, $f)", "clamp($f, -1, 1)", "($b ? $f : $i)"}}},
    {'t',
     {{"''", "'wolf'", "'Größe 😀'", R"('a"\\\n%s')", "word", "event.name"},
      {"($t + str($i))", "str($b)", "str($e)", "barks[$i % 3]", "($b ? $t : $t)"}}},
    {'e', {{"Stance.bold", "Stance.shy", "stance", "stance", "event.mien", "posture"}, {"($b ? $e : $e)"}}},
    {'a', {{"self", "nobody", "foe", "foe", "event.sender", "event.who"}, {"($b ? $a : $a)"}}},
    {'s',
     {{"cancel later", "bark()", "n += 1", "hp -= 1"},
      {"n = $i",
       "n = $i",
       "hp += $i",
       "x = $f",
       "x = $f",
       "mood = $f",
       "flag = $b",
       "word = $t",
       "foe = $a",
       "stance = $e",
       "say($t)",
       "say(barks[$i % 3])",
       "say($b ? '{n} {x} {flag} {{word}} {foe}' : '{stance}: {limit} {primes} {no}')",
       "if fuel > 0 { fuel -= 1; send pose(mien: $e) after 225 }",
       "show($i, $f, $t)",
       "log $i",
       "if $b { $s } else if $b { $s } else { $s }",
       "if $b { $s; $s }",
       "if fuel > 0 { fuel -= 1; raise hit(power: $i, who: $a) }",
       "if fuel > 0 { fuel -= 1; send b as later }",
       "if fuel > 0 { fuel -= 1; send hit(power: $i, angle: $f) after $i % 300 as later }",
       "if fuel > 0 { fuel -= 1; send hit(power: 1, loud: $b) to $a }",
       "if fuel > 0 { fuel -= 1; send c after 150 to $a }"}}}};

} // namespace

const char* const randomCodeDeclarations = R"(
    `variables`: [{`name`: `fuel`, `value`: 3, `input`: true}, {`name`: `n`, `value`: 5, `input`: `start`},
        {`name`: `stance`, `type`: `Stance`},
        {`name`: `x`, `value`: 0.3},
        {`name`: `hp`, `value`: 10, `min`: -2, `max`: 12}, {`name`: `mood`, `type`: `float`, `min`: 0, `max`: 1},
        {`name`: `flag`, `type`: `bool`}, {`name`: `word`, `type`: `string`}, {`name`: `foe`, `type`: `agent`}],
    `constants`: [{`name`: `limit`, `value`: 3}, {`name`: `primes`, `value`: [2, 3, 5]},
        {`name`: `barks`, `value`: [`Halt`, `Who?`]}],
    `variants`: [{`name`: `elite`, `values`: {`limit`: 2, `primes`: [7, 11, 13, 17], `hp`: 99, `stance`: `shy`}},
        {`name`: `mute`, `values`: {`barks`: [``, `{hp} left`, `...`]}}],
    `events`: [`a`, `a.b`, `b`, `c`, {`name`: `secret`, `private`: true}, {`name`: `hit`, `params`: [
        {`name`: `power`, `type`: `int`, `min`: -1}, {`name`: `angle`, `value`: 0.25}, {`name`: `loud`, `value`: true},
        {`name`: `who`, `type`: `agent`, `value`: `bear`}]},
        {`name`: `pose`, `id`: `bow`, `params`: [{`name`: `mien`, `id`: `look`, `type`: `Stance`}]}],
    `host`: [{`name`: `note`, `params`: [{`name`: `what`, `type`: `int`}]}, {`name`: `sees`, `returns`: `bool`},
        {`name`: `posture`, `returns`: `Stance`}, {`name`: `wave`, `task`: true, `canFail`: false},
        {`name`: `walk`, `task`: true, `changes`: [`range`, `sees`], `params`: [{`name`: `far`, `type`: `int`}]},
        {`name`: `say`, `params`: [{`name`: `text`, `type`: `string`, `translate`: true}]},
        {`name`: `range`, `returns`: `int`, `value`: 4, `max`: 6, `params`: [{`name`: `whom`, `type`: `string`}]},
        {`name`: `show`, `params`: [{`name`: `i`, `type`: `int`}, {`name`: `f`, `type`: `float`},
            {`name`: `t`, `type`: `string`}]}],
    `guards`: [{`name`: `brave`, `is`: `12 / hp < limit`}],
    `actions`: [{`name`: `bark`, `do`: `show(n, x, barks[random(0, 2)])`}])";

std::string randomCode(Draws& draws, const std::string& pattern, int depth) {
    std::string code;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        if (pattern[at] != '$') {
            code += pattern[at];
            continue;
        }
        const CodeForms& forms = codeForms.at(pattern[++at]);
        const bool isSimple = depth <= 0 || draws.oneIn(5);
        code += randomCode(draws, draws.oneOf(isSimple ? forms.simple : forms.compound), depth - 1);
    }
    return code;
}

} // namespace statewick::test
