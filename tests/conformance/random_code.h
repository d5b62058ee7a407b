#pragma once

#include "core/runtime/definition/vocabulary.h"

#include <random>
#include <string>
#include <vector>

namespace statewick::test {

class Draws {
public:
    explicit Draws(unsigned seed) : m_random(seed) {}

    int below(std::size_t count) { return static_cast<int>(m_random() % count); }
    bool oneIn(int count) { return below(count) == 0; }
    std::string oneOf(const std::vector<std::string>& choices) { return choices[below(choices.size())]; }

private:
    std::mt19937 m_random;
};

/// The members of a chart that declare all that random code uses. Backticks stand for double quotes.
extern const char* const randomCodeDeclarations;

/// Fills in each `$` of a pattern: `$b`, `$i`, `$f`, `$t` and `$a` are expressions of the five types, and
/// `$e` is one of the enum Stance, which the chart must declare. `$s` is a statement. Whatever could go round
/// for ever burns `fuel`.
std::string randomCode(Draws& draws, const std::string& pattern, int depth = 2);

} // namespace statewick::test
