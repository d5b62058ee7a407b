#include "core/base/json_fields.h"

#include "core/base/phrase.h"

namespace statewick {

void FirstError::raise(const Json& at, std::string message) {
    if (m_message.empty()) {
        m_message = std::move(message);
        m_offset = at.offset();
    }
}

JsonFields::JsonFields(const Json& object, std::string_view what, FirstError& complaint)
    : m_object(object), m_what(what), m_complaint(complaint), m_taken(object.members().size()) {
    if (!object.isObject()) {
        complaint.raise(object, phrase("{} cannot be {}; write an object, {...}", phraseOf(what),
                                       phraseOf(object.kindName())));
    }
}

const Json* JsonFields::take(std::string_view key) {
    const Json::Object& members = m_object.members();
    for (std::size_t index = 0; index < members.size(); ++index) {
        if (members[index].key == key) {
            m_taken[index] = true;
            return &members[index].value;
        }
    }
    return nullptr;
}

const Json* JsonFields::takeUnlessNull(std::string_view key) {
    const Json* value = take(key);
    return value && !value->isNull() ? value : nullptr;
}

void JsonFields::require(std::string_view key) {
    if (!takeUnlessNull(key)) {
        m_complaint.raise(m_object, phrase("{} has no {}; add it", phraseOf(m_what), quote(key)));
    }
}

std::string JsonFields::text(std::string_view key) {
    const Json* value = takeUnlessNull(key);
    if (value && !value->isString()) {
        refuse(key, *value, phrase("text in double quotes"));
    }
    return value ? value->text() : std::string();
}

bool JsonFields::flag(std::string_view key) {
    const Json* value = takeUnlessNull(key);
    if (value && !value->isBool()) {
        refuse(key, *value, phrase("true or false"));
    }
    return value && value->isTrue();
}

std::optional<std::int32_t> JsonFields::integer(std::string_view key) {
    const Json* value = takeUnlessNull(key);
    if (value && !value->toInt()) {
        refuse(key, *value, phrase("a whole number, at most 2147483647"));
    }
    return value ? value->toInt() : std::nullopt;
}

const Json::Array& JsonFields::list(std::string_view key) {
    static const Json::Array none;
    const Json* value = takeUnlessNull(key);
    if (value && !value->isArray()) {
        refuse(key, *value, phrase("a list, [...]"));
    }
    return value ? value->items() : none;
}

std::vector<std::string> JsonFields::texts(std::string_view key) {
    const Json* value = takeUnlessNull(key);
    std::vector<std::string> found;
    const auto add = [&](const Json& item) {
        if (!item.isString()) {
            refuse(key, item, phrase("text in double quotes, or a list of such texts"));
        }
        found.push_back(item.text());
    };
    if (value && value->isArray()) {
        for (const Json& item : value->items()) {
            add(item);
        }
    } else if (value) {
        add(*value);
    }
    return found;
}

void JsonFields::refuse(std::string_view key, const Json& value, std::string_view wanted) {
    std::string found = phraseOf(value.kindName());
    if (value.isString()) {
        found = phrase("the text {}", quote(value.text()));
    } else if (value.isNumber()) {
        found = phrase("the number {}", quote(value.text()));
    }
    m_complaint.raise(value,
                      phrase("{} of {} cannot be {}; write {}", quote(key), phraseOf(m_what), found, wanted));
}

Json::Object JsonFields::rest() const {
    Json::Object untaken;
    for (std::size_t index = 0; index < m_taken.size(); ++index) {
        if (!m_taken[index]) {
            untaken.push_back(m_object.members()[index]);
        }
    }
    return untaken;
}

} // namespace statewick
