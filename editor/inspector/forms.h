#pragma once

#include "core/tuning/copy_constants.h"
#include "editor/document/live_check.h"
#include "editor/inspector/subject.h"

// Each of these gives a form a field for every key of one kind of element.
namespace statewick {

void fillWholeChartForm(ChartForm& form, const LiveCheck& check);
void fillStateForm(ChartForm& form, const LiveCheck& check, const Id& id,
                   const std::vector<CopyConstant>& copyConstants);
void fillTransitionForm(ChartForm& form, const LiveCheck& check, const Id& id);
void fillDeclarationForm(ChartForm& form, DeclarationKind kind, int index);
void fillVariantForm(ChartForm& form, int index);
void fillRuleForm(ChartForm& form, int index);
void fillNoteForm(ChartForm& form, const Id& id);

/// What can be set for several states, transitions and notes at once.
void fillSelectionForm(ChartForm& form, const std::vector<Element>& selection);

} // namespace statewick
