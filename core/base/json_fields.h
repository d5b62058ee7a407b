#pragma once

#include "core/base/json.h"
#include "core/base/phrase.h"
#include "core/base/spelling.h"
#include "core/base/text.h"

namespace statewick {

/// The first error found in a JSON document. Readers carry on with defaults, and look here at the end.
class FirstError {
public:
    void raise(const Json& at, std::string message);
    explicit operator bool() const { return !m_message.empty(); }
    Error toError(std::string_view text) const { return {m_message, positionAt(text, m_offset)}; }

private:
    std::string m_message;
    std::size_t m_offset = 0;
};

/// Takes typed values out of one JSON object. An absent or null key gives the default.
class JsonFields {
public:
    /// `what` names the object in messages, as in "a state". It is in English: see phraseForLater().
    JsonFields(const Json& object, std::string_view what, FirstError& complaint);

    /// Marks the key as known, and returns its value, even a JSON null. Null if the key is absent.
    const Json* take(std::string_view key);
    void require(std::string_view key);

    std::string text(std::string_view key);
    bool flag(std::string_view key);
    std::optional<std::int32_t> integer(std::string_view key);
    const Json::Array& list(std::string_view key);
    /// One text, or a list of them.
    std::vector<std::string> texts(std::string_view key);

    template <class Enum>
    std::optional<Enum> word(std::string_view key) {
        const Json* value = takeUnlessNull(key);
        const std::optional<Enum> found = value ? fromWord<Enum>(value->text()) : std::nullopt;
        if (value && !found) {
            const auto& words = Spelling<Enum>::words;
            refuse(key, *value, phrase("one of {}", join({words.begin(), words.end()}, ", ")));
        }
        return found;
    }

    /// Reports that `key` cannot have this value. `wanted` says what to write instead.
    void refuse(std::string_view key, const Json& value, std::string_view wanted);

    /// The members that no call has asked for, which are the unknown keys.
    Json::Object rest() const;

private:
    const Json* takeUnlessNull(std::string_view key);

    const Json& m_object;
    std::string_view m_what;
    FirstError& m_complaint;
    std::vector<bool> m_taken;
};

} // namespace statewick
