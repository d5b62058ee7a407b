#include "core/import/godot/scene_file.h"

#include "core/base/bounds.h"
#include "core/base/json_parser.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/model/foreign_machine.h"
#include "core/import/model/words.h"

#include <charconv>

namespace statewick::importing {
namespace {

class SceneParser {
public:
    explicit SceneParser(std::string_view text) : m_text(text) {}

    Result<std::deque<SceneSection>> parse() {
        std::deque<SceneSection> sections;
        for (skipBlanks(); m_at < m_text.size(); skipBlanks()) {
            const std::size_t start = m_at;
            if (accept('[')) {
                sections.push_back({std::string(takeUntil(" ]\n")), start});
                while (!accept(']') && !m_error) {
                    readProperty(sections.back().heading);
                }
            } else if (sections.empty()) {
                fail(start);
            } else {
                readProperty(sections.back().properties);
            }
        }
        return m_error ? *m_error : Result<std::deque<SceneSection>>(std::move(sections));
    }

private:
    char peek() const { return m_at < m_text.size() ? m_text[m_at] : '\0'; }

    void fail(std::size_t offset, std::string message = {}) {
        if (!m_error) {
            m_error =
                errorAt(m_text, offset,
                        message.empty() ? phrase("this is not as Godot saves a scene; restore the file, or "
                                                 "save it again in Godot")
                                        : std::move(message));
        }
        m_at = m_text.size();
    }

    std::string_view takeUntil(std::string_view ends) {
        const std::size_t begin =
            std::exchange(m_at, std::min(m_text.find_first_of(ends, m_at), m_text.size()));
        return m_text.substr(begin, m_at - begin);
    }

    void skipBlanks() {
        while (m_at = std::min(m_text.find_first_not_of(" \t\n", m_at), m_text.size()), peek() == ';') {
            takeUntil("\n");
        }
    }

    bool accept(char sign) {
        skipBlanks();
        const bool isThere = m_at < m_text.size() && peek() == sign;
        m_at += isThere ? 1 : 0;
        return isThere;
    }

    void readProperty(Json& object) {
        const std::size_t start = m_at;
        std::string key = peek() == '"' ? string() : std::string(trimmed(takeUntil("=\n")));
        if (!accept('=')) {
            return fail(start);
        }
        object.add(std::move(key), value(0));
    }

    std::string string() {
        const std::size_t start = m_at++;
        std::string content(takeUntil("\"\\"));
        while (peek() == '\\' && m_at + 1 < m_text.size()) {
            const char letter = m_text[m_at + 1];
            m_at += 2;
            if (letter == 'u' || letter == 'U') {
                const std::string_view digits = m_text.substr(m_at, letter == 'u' ? 4 : 6);
                std::uint32_t point = 0;
                m_at += static_cast<std::size_t>(
                    std::from_chars(digits.data(), digits.data() + digits.size(), point, 16).ptr -
                    digits.data());
                appendCodePoint(content, point);
            } else {
                content += letter == 'n' ? '\n' : letter == 't' ? '\t' : letter == 'r' ? '\r' : letter;
            }
            content += takeUntil("\"\\");
        }
        if (!accept('"')) {
            fail(start, phrase("this text is never closed; end it as it starts"));
        }
        return content;
    }

    /// Up to `closing`. In a dictionary, keys and values come in turn.
    Json::Array items(char closing, int depth) {
        Json::Array list;
        while (!accept(closing) && !m_error) {
            list.push_back(value(depth + 1));
            if (!accept(',')) {
                accept(':');
            }
        }
        return list;
    }

    Json unplacedValue(int depth) {
        const std::size_t start = m_at;
        m_at += peek() == '&' || peek() == '^' ? 1 : 0;
        if (peek() == '"') {
            return string();
        }
        if (accept('[')) {
            return items(']', depth);
        }
        if (accept('{')) {
            Json::Array list = items('}', depth);
            Json::Object members;
            for (std::size_t key = 0; key + 1 < list.size(); key += 2) {
                members.push_back({list[key].text(), std::move(list[key + 1]), list[key].offset()});
            }
            return members;
        }
        const std::string word(takeUntil(" \t\n,:()[]{}\""));
        if (word.empty()) {
            fail(start);
        }
        if (peek() == '[' && accept('[')) {
            // The type of an array's items.
            items(']', depth);
        }
        if (peek() != '(' || !accept('(')) {
            const Result<ParsedJson> plain = parseJson(word);
            return plain ? plain->root : Json();
        }
        if (word.starts_with("Packed")) {
            // Meshes and tile maps are most of many a scene.
            while (takeUntil("\")"), peek() == '"') {
                string();
            }
            return accept(')') ? Json() : Json(items(')', depth));
        }
        return Json::Object{{word, items(')', depth)}};
    }

    Json value(int depth) {
        skipBlanks();
        const std::size_t start = m_at;
        if (depth > bounds::nesting) {
            fail(start, nestedTooDeeply());
            return {};
        }
        Json json = unplacedValue(depth);
        json.setOffset(start);
        return json;
    }

    std::string_view m_text;
    std::size_t m_at = 0;
    std::optional<Error> m_error;
};

} // namespace

Result<std::deque<SceneSection>> parseScene(std::string_view text) {
    return SceneParser(text).parse();
}

const Json& unwrapped(const Json& value) {
    const bool isMade = value.members().size() == 1 && !value.members()[0].value.items().empty() &&
                        isOneOf(value.members()[0].key, {"NodePath", "ExtResource", "SubResource", "Array",
                                                         "Dictionary", "StringName"});
    return isMade ? value.members()[0].value.items()[0] : value;
}

} // namespace statewick::importing
