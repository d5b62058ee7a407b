#pragma once

#include "editor/inspector/subject.h"

namespace statewick {

/// Builds the fields that variables, constants, params and queries share.
struct TypedFields {
    ChartForm& form;
    Subject<Declaration> subject;
    std::optional<int> param = {};
    bool isConstant = false;

    void addType(const QString& label = Form::tr("Type"), const char* key = "type",
                 std::function<bool()> isShown = {}) const;
    /// `whenAbsent` says what having no value means, and `enumWhenAbsent` the same where the type is an enum.
    void addValue(const QString& label, const QString& whenAbsent, const QString& enumWhenAbsent) const;
    void addRange() const;
    /// For a constant that is a list.
    void addItems() const;
};

bool holdsList(const Declaration& declaration);
/// The values of its enum. None if its type is no enum.
std::vector<std::string> choicesFor(const ChartForm& form, const Declaration& declaration);

} // namespace statewick
