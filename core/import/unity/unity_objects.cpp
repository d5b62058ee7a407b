#include "core/import/unity/unity_objects.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/model/foreign_machine.h"
#include "core/import/model/words.h"

#include <yaml.h>

#include <memory>

namespace statewick::importing {
namespace {

/// The one document between two offsets of `text`.
Result<Json> parseYaml(std::string_view text, std::size_t begin, std::size_t end) {
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    const std::unique_ptr<yaml_parser_t, void (*)(yaml_parser_t*)> parserOwner(&parser, yaml_parser_delete);
    yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(text.data()) + begin,
                                 end - begin);
    // Each open list or map, with what it holds so far. The items of a map are keys and values in turn.
    std::vector<Json::Array> open(1);
    for (yaml_event_t event; yaml_parser_parse(&parser, &event) != 0;) {
        const std::unique_ptr<yaml_event_t, void (*)(yaml_event_t*)> eventOwner(&event, yaml_event_delete);
        if (event.type == YAML_STREAM_END_EVENT) {
            return open[0].empty() ? Json() : std::move(open[0][0]);
        }
        if (event.type == YAML_SCALAR_EVENT) {
            const std::string_view scalar(reinterpret_cast<const char*>(event.data.scalar.value),
                                          event.data.scalar.length);
            open.back().emplace_back(asValidText(withReplaced(scalar, std::string_view("\0", 1), "")));
        } else if (event.type == YAML_ALIAS_EVENT) {
            open.back().emplace_back();
        } else if (event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT) {
            if (open.emplace_back(); open.size() > bounds::nesting) {
                return errorAt(text, begin, nestedTooDeeply());
            }
        } else if (event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT) {
            Json::Array items = std::move(open.back());
            open.pop_back();
            Json::Object members;
            for (std::size_t key = 0; event.type == YAML_MAPPING_END_EVENT && key + 1 < items.size();
                 key += 2) {
                members.push_back({items[key].text(), std::move(items[key + 1])});
            }
            open.back().push_back(event.type == YAML_MAPPING_END_EVENT ? Json(std::move(members))
                                                                       : Json(std::move(items)));
        }
    }
    return Error{
        phrase("this is not the YAML that Unity writes: {}; restore the file, or save it again in Unity",
               parser.problem ? parser.problem : ""),
        {positionAt(text, begin).line + static_cast<int>(parser.problem_mark.line),
         static_cast<int>(parser.problem_mark.column) + 1}};
}

} // namespace

Result<UnityObjects> UnityObjects::read(std::string_view text) {
    // Unity declares its tag for the first document alone, which no YAML parser allows. So each is parsed
    // apart.
    constexpr std::string_view divider = "--- !u!";
    const auto nextDivider = [&](std::size_t from) {
        std::size_t found = text.find(divider, from);
        while (found != std::string_view::npos && found > 0 && text[found - 1] != '\n') {
            found = text.find(divider, found + 1);
        }
        return std::min(found, text.size());
    };
    UnityObjects objects;
    for (std::size_t start = nextDivider(0); start < text.size();) {
        const std::size_t body = std::min(text.find('\n', start), text.size());
        const std::size_t end = nextDivider(body);
        const Result<Json> document = parseYaml(text, body, end);
        if (!document) {
            return document.error();
        }
        const std::vector<std::string> words = split(text.substr(start, body - start), ' ');
        if (words.size() > 2 && words[2].starts_with('&') && !document->members().empty()) {
            objects.m_places.try_emplace(words[2].substr(1), objects.m_objects.size());
            objects.m_objects.push_back({document->members()[0].key, document->members()[0].value, start});
        }
        start = end;
    }
    return objects;
}

const UnityObject* UnityObjects::find(const Json& reference) const {
    const auto found = m_places.find(textUnder(reference, "fileID"));
    return found == m_places.end() || reference.find("guid") ? nullptr : &m_objects[found->second];
}

} // namespace statewick::importing
