#pragma once

#include <string>
#include <utility>
#include <variant>

namespace statewick {

/// A place in a text, counted from 1. Columns count code points.
struct Position {
    int line = 1;
    int column = 1;

    bool operator==(const Position&) const = default;
};

/// A failure, worded as "what is wrong; what to do".
struct Error {
    std::string message;
    Position position = {};
    std::string file = {};

    Error in(std::string path) const { return {message, position, std::move(path)}; }

    /// `file:line:column: error: message`
    std::string toString() const {
        return file + ':' + std::to_string(position.line) + ':' + std::to_string(position.column) +
               ": error: " + message;
    }
};

/// A value, or why there is none. The runtime's headers may need nothing but the standard library.
template <class T, class Failure = Error>
class [[nodiscard]] Result {
public:
    Result(T value) : m_content(std::in_place_index<0>, std::move(value)) {}
    Result(Failure failure) : m_content(std::in_place_index<1>, std::move(failure)) {}

    explicit operator bool() const { return m_content.index() == 0; }
    T& operator*() { return std::get<0>(m_content); }
    const T& operator*() const { return std::get<0>(m_content); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    const Failure& error() const { return std::get<1>(m_content); }

private:
    std::variant<T, Failure> m_content;
};

} // namespace statewick
