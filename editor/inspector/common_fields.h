#pragma once

#include "editor/inspector/forms.h"

// The fields that several forms have.
namespace statewick {

/// Adds a list of states as chips. It offers `extras` and the states in `scope`, included ones too.
void addStateChips(ChartForm& form, const LiveCheck& check, const Form::Field& field,
                   const Binding<References>& binding, const std::function<Id()>& scope,
                   const QString& whenEmpty, const std::function<References()>& extras = {});

void addNoteField(ChartForm& form, const Binding<std::string>& note);

/// One row of colours for all these states, transitions and sticky notes.
void addColourField(ChartForm& form, const std::vector<Id>& ids);

/// Lists the keys in the file that Statewick does not know, if there are any, so that they can be removed.
void addUnknownKeys(ChartForm& form, const Binding<Json::Object>& unknown, std::optional<int> param = {});

/// The state with that id; the root's id is empty.
Subject<State> stateSubject(ChartDocument& document, const Id& id);

} // namespace statewick
