#pragma once

#include "core/scenario/input.h"

// The operands of an input, as a scenario and the log both spell them.
namespace statewick::inline analysis {

/// The name of an agent, a template or a variant, in quotes if it needs them.
std::string writtenName(const std::string& name);
/// `wolf`, or `self` for an agent that is `self`.
std::string writtenSender(const Value& sender, const Value& self);

/// `hit(damage: 3) from wolf`
std::string writtenEvent(const Input& input, const Program& program);
/// `hp = 3`
std::string writtenSetting(const Input& input, const Program& program);
/// `distance("wolf") = 2`
std::string writtenStub(const Input& input, const Program& program);
/// `walkTo`; or `walkTo 2` for the one that comes after one other.
std::string writtenOrdinal(const std::string& name, std::int64_t before);

/// An expression can name `Jab.swings`, but not the local of a state whose name needs quotes or a path.
bool expressionCanName(const std::string& variable);

} // namespace statewick::inline analysis
