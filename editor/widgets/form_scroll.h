#pragma once

#include <QScrollArea>

namespace statewick {

/// Scrolls one form at a time. Under a style sheet, Qt styles a whole form anew when its parent changes, so a
/// form is made as a child of widget(), and stays one.
class FormScroll : public QScrollArea {
public:
    FormScroll();

    /// Removes the form. Its controls are disconnected first, or losing the focus would commit their text.
    void dropForm();
    void showForm(QWidget& form);

private:
    QWidget* m_shown = nullptr;
};

} // namespace statewick
