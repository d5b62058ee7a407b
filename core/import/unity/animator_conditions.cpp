#include "core/import/unity/animator_conditions.h"

#include "core/base/decimal.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/runtime/definition/definition.h"

#include <algorithm>
#include <cmath>

namespace statewick::importing {
namespace {

// Unity's AnimatorConditionMode. Its fifth, the exit time, was a condition until Unity 5.
constexpr std::pair<std::string_view, std::string_view> animatorComparisons[] = {
    {"3", ">"}, {"4", "<"}, {"6", "=="}, {"7", "!="}};
constexpr std::string_view animatorIf = "1";
constexpr std::string_view animatorIfNot = "2";
constexpr std::string_view animatorExitTime = "5";

int wholeNumber(double number) {
    return static_cast<int>(std::clamp(number, -2e9, 2e9));
}

void requireExitTime(const Json& fields, const std::string& clock, ForeignTransition& transition) {
    // Unity saves a float, so 0.9 may be written 0.899999976.
    const double time = std::round(unityNumber(fields, "m_ExitTime") * 1000) / 1000;
    transition.guard.require({CodeShape::Binary, ">=", {{CodeShape::Call, clock}, ForeignCode::of(time)}});
    transition.losses.push_back(
        phrase("a chart plays no clip, so for this exit time the game is asked {}; supply that call, or wait "
               "with 'after'",
               quote(clock)));
}

} // namespace

double unityNumber(const Json& fields, std::string_view key) {
    // Unity 4 writes .5 and -.5.
    std::string text = textUnder(fields, key);
    text.insert(text.starts_with('-') ? 1 : 0, text.starts_with('.') || text.starts_with("-.") ? "0" : "");
    const double number = parseDecimal(text).value_or(0);
    return std::abs(number) < 1e38 ? number : 0;
}

AnimatorConditions::AnimatorConditions(const UnityObject& controller, ForeignMachine& machine) {
    for (const Json& parameter : valueUnder(controller.fields, "m_AnimatorParameters").items()) {
        const std::string& name = textUnder(parameter, "m_Name");
        const std::string& type = textUnder(parameter, "m_Type");
        const Kind kind = type == "9"   ? Kind::Trigger
                          : type == "4" ? Kind::Bool
                          : type == "3" ? Kind::Int
                                        : Kind::Float;
        if (name.empty() || !m_kinds.try_emplace(name, kind).second) {
            continue;
        }
        if (kind == Kind::Trigger) {
            if (!name.starts_with('@') && name != "*") {
                machine.events.push_back(name);
            }
            continue;
        }
        ForeignVariable variable{.name = name, .offset = controller.offset, .input = InputKind::Always};
        variable.type = kind == Kind::Bool ? Type::Bool : kind == Kind::Int ? Type::Int : Type::Float;
        variable.value = kind == Kind::Bool  ? Json(unityNumber(parameter, "m_DefaultBool") != 0)
                         : kind == Kind::Int ? Json(wholeNumber(unityNumber(parameter, "m_DefaultInt")))
                                             : Json(unityNumber(parameter, "m_DefaultFloat"));
        machine.variables.push_back(std::move(variable));
    }
}

ForeignCode AnimatorConditions::testOf(const Json& condition, Kind kind) const {
    const std::string& mode = textUnder(condition, "m_ConditionMode");
    ForeignCode parameter{CodeShape::Name, textUnder(condition, "m_ConditionEvent")};
    if (kind == Kind::Bool && (mode == animatorIf || mode == animatorIfNot)) {
        return mode == animatorIf ? parameter : ForeignCode::holding(CodeShape::Unary, "!", parameter);
    }
    // The key is misspelt in Unity.
    const double threshold = unityNumber(condition, "m_EventTreshold");
    const bool isWhole = kind == Kind::Int && threshold == wholeNumber(threshold);
    for (const auto& [number, sign] : animatorComparisons) {
        if (mode == number && (kind == Kind::Int || kind == Kind::Float)) {
            return {CodeShape::Binary,
                    std::string(sign),
                    {parameter, ForeignCode::of(isWhole ? Value(wholeNumber(threshold)) : Value(threshold))}};
        }
    }
    return {CodeShape::Unreadable};
}

void AnimatorConditions::apply(const UnityObject& source, const std::string& clock,
                               ForeignTransition& transition) const {
    for (const Json& condition : valueUnder(source.fields, "m_Conditions").items()) {
        const std::string& name = textUnder(condition, "m_ConditionEvent");
        const auto kind = m_kinds.find(name);
        if (textUnder(condition, "m_ConditionMode") == animatorExitTime && !clock.empty()) {
            requireExitTime(condition, clock, transition);
        } else if (kind == m_kinds.end()) {
            transition.guard.require(
                ForeignCode{CodeShape::Unreadable}.readFrom(toText(condition), source.offset));
        } else if (kind->second != Kind::Trigger) {
            ForeignCode test = testOf(condition, kind->second);
            transition.guard.require(test.kind == CodeShape::Unreadable
                                         ? std::move(test).readFrom(toText(condition), source.offset)
                                         : test);
        } else if (clock.empty()) {
            transition.guard.require(
                {CodeShape::Binary, "==", {{CodeShape::EventField, "name"}, ForeignCode::of(name)}});
        } else if (transition.on.empty() || transition.on[0] == name) {
            transition.on = {name};
            transition.isExact = true;
        } else {
            transition.guard.require({CodeShape::Call, "is set " + name});
            transition.losses.push_back(phrase(
                "a transition waits for one event, so the game is asked whether the trigger {} is set too; "
                "supply that call",
                quote(name)));
        }
    }
    if (clock.empty()) {
        return;
    }
    if (unityNumber(source.fields, "m_HasExitTime") != 0) {
        requireExitTime(source.fields, clock, transition);
    }
    if (transition.on.empty() && !transition.guard) {
        transition.guard = ForeignCode::of(false);
        transition.losses.push_back(phrase(
            "Unity ignores a transition with no condition and no exit time, so its guard is false; give it "
            "one, or delete it"));
    }
    if (transition.on.empty()) {
        // Unity takes one transition in a frame. Eventless ones would follow each other at once, or for ever.
        transition.on = {std::string(tickEventName)};
    }
}

} // namespace statewick::importing
