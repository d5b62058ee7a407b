#pragma once

#include "editor/inspector/forms.h"

// The fields that several forms have.
namespace statewick {

/// Chips for state references. It offers `extras`, and the states inside `scope`, those of included charts
/// too.
void addStateChips(ChartForm& form, const LiveCheck& check, const Form::Field& field,
                   const Binding<References>& binding, const std::function<Id()>& scope,
                   const QString& whenEmpty, const std::function<References()>& extras = {});

void addNoteField(ChartForm& form, const Binding<std::string>& note);

/// For states, transitions and sticky notes.
void addColourField(ChartForm& form, const std::vector<Id>& ids);

/// Shown only if there are any, so that they can be removed.
void addUnknownKeys(ChartForm& form, const Binding<Json::Object>& unknown, std::optional<int> param = {});

/// The state with that id; the root's id is empty.
Subject<State> stateSubject(ChartDocument& document, const Id& id);

} // namespace statewick
