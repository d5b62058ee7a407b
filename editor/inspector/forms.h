#pragma once

#include "editor/document/live_check.h"
#include "editor/inspector/subject.h"

// Each of these gives a form a field for every key of one kind of element.
namespace statewick {

void fillChartForm(Form& form, const LiveCheck& check);
void fillStateForm(Form& form, const LiveCheck& check, const Id& id);
void fillTransitionForm(Form& form, const LiveCheck& check, const Id& id);
void fillDeclarationForm(Form& form, DeclarationKind kind, int index);
void fillRuleForm(Form& form, int index);

} // namespace statewick
