#pragma once

#include <QString>

class QLabel;
class QToolButton;
class QWidget;

// Small controls that several panels build alike.
namespace statewick {

/// Wraps, and never takes its text for HTML. `role` is "heading", "muted" or nothing.
QLabel* plainLabel(const QString& text, const char* role = nullptr);

/// A button that shows only an icon; `name` is its tooltip and its accessible name.
QToolButton* iconButton(const QString& iconName, const QString& name);

/// For a button, tab or menu, which would take a user's & for a shortcut mark.
QString withoutMnemonics(QString text);

/// Sets a property that the style sheet selects on.
void setStyleFlag(QWidget& widget, const char* name, bool on);

} // namespace statewick
