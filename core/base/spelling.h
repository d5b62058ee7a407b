#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace statewick {

/// An enum that files spell out has a spellingOf() beside it, which gives a word for each enumerator, in
/// order.
template <class Enum>
struct Spelling {
    static constexpr auto words = spellingOf(Enum());
};

template <class Enum>
constexpr std::string_view wordFor(Enum value) {
    return Spelling<Enum>::words[static_cast<std::size_t>(value)];
}

template <class Enum>
constexpr std::optional<Enum> fromWord(std::string_view word) {
    for (std::size_t index = 0; index < Spelling<Enum>::words.size(); ++index) {
        if (word == Spelling<Enum>::words[index]) {
            return static_cast<Enum>(index);
        }
    }
    return std::nullopt;
}

} // namespace statewick
