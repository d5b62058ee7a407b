#include "core/chart/edits/param_edits.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/code_places.h"
#include "core/chart/enum_uses.h"
#include "core/chart/identities.h"
#include "core/chart/rewrite.h"
#include "core/expr/lexer.h"
#include "core/expr/mentions.h"
#include "core/runtime/definition/definition.h"

#include <algorithm>

namespace statewick::inline charts {
namespace {

std::optional<Error> refuseAsParamName(const Declaration& event, const std::string& name) {
    if (!isIdentifier(name)) {
        return Error{phrase("{} cannot follow 'event.'; use letters, digits and _, and start with a letter",
                            quote(name))};
    }
    if (isBuiltInParam(name)) {
        return Error{phrase("event.{} is built in; choose another name", name)};
    }
    if (hasParam(event, name)) {
        return Error{phrase("this event already has a param {}; choose another name", quote(name))};
    }
    return std::nullopt;
}

Chart withOneParamRenamed(const Chart& chart, const Declaration& event, const std::string& from,
                          const std::string& to) {
    std::vector<std::string_view> others;
    for (const Declaration& other : chart.declared(DeclarationKind::Event)) {
        if (other.name != event.name && hasParam(other, from)) {
            others.push_back(other.name);
        }
    }
    const ChartIndex index(chart);
    // An event of another file may have a param of the same name.
    const auto isDeclaredElsewhere = [&chart](const std::string& pattern) {
        const auto isCovered = [&](const Declaration& own) { return coversEvent(pattern, own.name); };
        return !isBuiltInEvent(pattern) &&
               std::ranges::none_of(chart.declared(DeclarationKind::Event), isCovered);
    };
    const auto readsThisEvent = [&](const Place& place) {
        const Transition* transition = index.findTransition(place.element.id);
        const auto isHeard = [&](std::string_view name) { return listensTo(*transition, name); };
        if (transition && !isHeard(event.name) && std::ranges::any_of(transition->on, isDeclaredElsewhere)) {
            return false;
        }
        return others.empty() || (transition && isHeard(event.name) && std::ranges::none_of(others, isHeard));
    };
    std::vector<std::pair<Place, std::string>> changes;
    visitCode(index, [&](const Place& place, const std::string& code, CodeKind kind) {
        const auto rename = [&](const Mention& mention) {
            const bool isThisParam =
                mention.kind == Mention::Kind::Param && mention.name == from &&
                (mention.event.empty() ? readsThisEvent(place) : mention.event == event.name);
            return isThisParam ? to : mention.name;
        };
        if (code.find(from) != std::string::npos) {
            changes.emplace_back(place, renameMentions(code, kind, rename));
        }
    });
    return withCodeAt(index, changes);
}

std::optional<Error> refuseAsValueName(const Declaration& enumeration, const std::string& name) {
    if (trimmed(name).empty()) {
        return Error{phrase("it needs a name; type one")};
    }
    if (hasParam(enumeration, name)) {
        return Error{phrase("this enum already has a value {}; choose another name", quote(name))};
    }
    return std::nullopt;
}

Chart withOneValueRenamed(const Chart& chart, OtherCharts others, const std::string& enumName,
                          const std::string& from, const std::string& to) {
    const auto rename = [&](const Mention& mention) {
        const bool isThisValue =
            mention.kind == Mention::Kind::EnumValue && mention.event == enumName && mention.name == from;
        return isThisValue ? to : mention.name;
    };
    const auto inCode = [&](const std::string& code, CodeKind kind) {
        return renameMentions(code, kind, rename);
    };
    Chart result = rewritten(chart, {.code = inCode});
    visitValuesOfType(result, others, enumName, [&](const Place&, Json& value) {
        if (value == Json(from)) {
            value = to;
        }
    });
    return result;
}

} // namespace

bool hasParam(const Declaration& owner, std::string_view name) {
    return std::ranges::find(owner.params, name, &Declaration::name) != owner.params.end();
}

bool isBuiltInParam(std::string_view name) {
    return name == "name" || name == "sender" || name == "dt";
}

bool listensTo(const Transition& transition, std::string_view event) {
    return std::ranges::any_of(transition.on,
                               [event](const std::string& pattern) { return coversEvent(pattern, event); });
}

Chart withParamUsesRenamed(const Chart& chart, DeclarationKind kind, const Declaration& owner,
                           const std::string& from, const std::string& to, OtherCharts others) {
    return kind == DeclarationKind::Enum ? withOneValueRenamed(chart, others, owner.name, from, to)
                                         : withOneParamRenamed(chart, owner, from, to);
}

Result<Chart> withParamsReplaced(const Chart& chart, DeclarationKind kind, int position,
                                 std::vector<Declaration> params, OtherCharts others) {
    const Declaration& owner = chart.declared(kind)[position];
    const bool isEnum = kind == DeclarationKind::Enum;
    // With one added, removed or put elsewhere, the others have moved rather than been renamed.
    const bool haveMoved =
        params.size() != owner.params.size() ||
        std::ranges::is_permutation(params, owner.params, {}, &Declaration::name, &Declaration::name);
    Chart result = chart;
    std::vector<Declaration> identified = owner.params;
    for (std::size_t param = 0; param < params.size() && !haveMoved; ++param) {
        const std::string& from = owner.params[param].name;
        const std::string& to = params[param].name;
        if (to == from) {
            continue;
        }
        if (const std::optional<Error> refusal =
                isEnum ? refuseAsValueName(owner, to) : refuseAsParamName(owner, to)) {
            return *refusal;
        }
        const Chart before = result;
        // A duplicate or a built-in of the old name keeps the uses.
        if (std::ranges::count(params, from, &Declaration::name) == 0 && (isEnum || !isBuiltInParam(from))) {
            result = withParamUsesRenamed(result, kind, owner, from, to, others);
        }
        if (isStandInName(from, "value") && result == before) {
            identified[param].name = to;
        } else {
            renameKeepingIdentity(identified, param, to);
        }
    }
    for (std::size_t param = 0; param < params.size() && !haveMoved; ++param) {
        params[param].id = identified[param].id;
    }
    result.editDeclared(kind)[position].params = std::move(params);
    return result;
}

} // namespace statewick::inline charts
