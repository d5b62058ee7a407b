#include "core/import/xstate/xstate_context.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/model/words.h"
#include "core/import/xstate/xstate_code.h"

#include <algorithm>
#include <functional>
#include <unordered_set>

namespace statewick::importing {
namespace {

std::unordered_set<std::string> wordsOfLostActions(const ForeignMachine& machine) {
    std::unordered_set<std::string> words;
    const auto collect = [&](const ForeignCode& part) {
        std::string text = part.kind == CodeShape::Attempt && part.children[0].kind == CodeShape::Unreadable
                               ? part.written
                               : "";
        std::ranges::replace_if(text, std::not_fn(isWordByte), ' ');
        for (std::string& word : split(text, ' ')) {
            words.insert(std::move(word));
        }
    };
    machine.forEachPartOfActions(collect);
    return words;
}

void declareAsInput(ForeignMachine& machine, const std::string& name, std::size_t offset,
                    const std::string& written) {
    machine.variables.push_back({.name = name, .offset = offset, .input = InputKind::Start});
    machine.lose({}, offset,
                 phrase("the first value of {} is not written out here, so it is 0, false or empty unless "
                        "the game sets it; give it one",
                        quote(name)),
                 written);
}

} // namespace

void readXstateContext(ForeignMachine& machine, const Json& context) {
    if (!context.isObject() && !context.isNull()) {
        machine.lose({}, context.offset(),
                     phrase("the context is {}, and is left out; make it an object", context.kindName()),
                     toText(context));
    }
    for (const auto& [name, value, offset] : context.members()) {
        if (isAttempt(value)) {
            declareAsInput(machine, name, offset, textUnder(value, "written"));
        } else {
            machine.variables.push_back({name, offset, value, name + ": " + toText(value)});
        }
    }
}

void declareMissingContext(ForeignMachine& machine) {
    std::unordered_map<std::string, bool> hasValue;
    std::unordered_map<std::string, Json> objects;
    std::unordered_set<std::string> withParts;
    for (const ForeignVariable& variable : machine.variables) {
        hasValue[variable.name] = variable.value.has_value();
        objects[variable.name] = variable.value && variable.value->isObject() ? *variable.value : Json();
    }
    const auto declare = [&](const std::string& name, std::size_t offset) {
        const std::vector<std::string> path = split(name, '.');
        const Json* value = &objects[path[0]];
        std::for_each(path.begin() + 1, path.end(),
                      [&](const std::string& key) { value = value ? value->find(key) : nullptr; });
        if (!value || path.size() == 1 || isAttempt(*value)) {
            return declareAsInput(machine, name, offset, {});
        }
        withParts.insert(path[0]);
        machine.variables.push_back({name, value->offset(), *value, name + ": " + toText(*value)});
        hasValue[name] = true;
    };
    machine.forEachCode([&](ForeignCode& code) {
        std::size_t offset = 0;
        forEachPart(code, [&](ForeignCode& part) {
            offset = part.offset == 0 ? offset : part.offset;
            if (part.kind == CodeShape::Name && hasValue.try_emplace(part.name).second) {
                declare(part.name, offset);
            }
        });
        // The length of something unknown is as likely a list's as a string's.
        forEachPart(code, [&](ForeignCode& part) {
            if (part.kind == CodeShape::BuiltIn && part.name == "len" &&
                (part.children[0].kind != CodeShape::Name || !hasValue[part.children[0].name])) {
                part = {CodeShape::Unreadable};
            }
        });
    });
    const std::unordered_set<std::string> touched = wordsOfLostActions(machine);
    for (ForeignVariable& variable : machine.variables) {
        variable.hasParts = withParts.contains(variable.name);
        if (variable.value && variable.value->isArray() && touched.contains(variable.name)) {
            // It may change, and so is no constant.
            variable.value = Json();
        }
    }
}

} // namespace statewick::importing
