#pragma once

#include <QKeySequence>

#include <functional>
#include <vector>

namespace statewick {

class CodeField;

QKeySequence usagesKey();
QKeySequence extractionKey();

/// Something to do with the name at a field's cursor, or with its selection.
struct CodeAction {
    QString text;
    QString iconName;
    QKeySequence key;
    /// Unset where it does not apply.
    std::function<void()> run;
};

/// Rename, find usages and extract, for the field as it is now.
std::vector<CodeAction> codeActionsFor(CodeField& field);

} // namespace statewick
