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
void fillNoteForm(Form& form, const Id& id);

/// What can be set for several states, transitions and notes at once.
void fillSelectionForm(Form& form, const std::vector<Element>& selection);

} // namespace statewick
