#include "core/runtime/machine/params.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>

namespace statewick {

std::optional<std::string> arrangeParams(const Definition::Event& event, std::span<const NamedValue> given,
                                         std::vector<Value>& arranged) {
    for (const NamedValue& param : given) {
        if (std::ranges::find(event.params, param.name, &Definition::Field::name) == event.params.end()) {
            return phrase("the event {} has no param {}", quote(event.name), quote(param.name));
        }
        if (std::ranges::count(given, param.name, &NamedValue::name) > 1) {
            return phrase("the param {} of {} is given twice", quote(param.name), quote(event.name));
        }
    }
    for (const Definition::Field& param : event.params) {
        const auto found = std::ranges::find(given, param.name, &NamedValue::name);
        const std::optional<Value> value = found == given.end() ? param.value : found->value.as(param.type);
        if (!value && found == given.end()) {
            return phrase("the param {} of {} is missing; give it {}", quote(param.name), quote(event.name),
                          withArticle(param.type));
        }
        if (!value) {
            return phrase("the param {} of {} was given {}; give it {}", quote(param.name), quote(event.name),
                          withArticle(found->value.type()), withArticle(param.type));
        }
        arranged.push_back(*value);
    }
    return std::nullopt;
}

std::optional<std::string> findForeignEnumValue(const Definition& definition, int event,
                                                std::span<const Value> params) {
    const Definition::Event& sent = definition.events[event];
    for (std::size_t position = 0; position < sent.params.size(); ++position) {
        const Definition::Field& param = sent.params[position];
        if (!definition.admits(param, params[position])) {
            return phrase("the param {} of {} was given {}; give it one of {}", quote(param.name),
                          quote(sent.name), quote(params[position].text()),
                          definition.enums[param.enumeration].listOfValues());
        }
    }
    return std::nullopt;
}

} // namespace statewick
