#pragma once

#include "editor/inspector/chart_form.h"

namespace statewick {

/// The part of a chart that a form edits, from which the bindings of its fields are made.
template <class T>
struct Subject {
    /// Returns a default value if the part has been deleted.
    std::function<T()> read;
    std::function<Result<Chart>(const T&)> write;

    template <class Field>
    Binding<Field> bind(Field T::*member) const {
        return custom<Field>([member](const T& part) { return part.*member; },
                             [member](T& part, const Field& value) { part.*member = value; });
    }

    /// A binding from two functions. `set` changes the part, and may return an Error to refuse the value.
    template <class Field, class Get, class Set>
    Binding<Field> custom(Get get, Set set) const {
        return {[get, read = read] { return get(read()); },
                [set, *this](const Field& value) -> Result<Chart> {
                    T part = read();
                    if constexpr (std::is_void_v<decltype(set(part, value))>) {
                        set(part, value);
                    } else if (const std::optional<Error> refusal = set(part, value)) {
                        return *refusal;
                    }
                    return write(part);
                }};
    }

    /// Turns a test of the part into a field's `isShown`.
    template <class Predicate>
    std::function<bool()> when(Predicate holds) const {
        return [holds, read = read] { return static_cast<bool>(holds(read())); };
    }
};

} // namespace statewick
