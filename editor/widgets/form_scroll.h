#pragma once

#include <QScrollArea>

namespace statewick {

/// Scrolls one form at a time, and shows its messages at its foot, where they move none of its fields.
/// Under a style sheet, Qt styles a whole form anew when its parent changes, so a form is made as a child of
/// widget(), and stays one.
class FormScroll : public QScrollArea {
public:
    FormScroll();
    ~FormScroll() override;

    /// Removes the form. Its controls are disconnected first, or losing the focus would commit their text.
    void dropForm();
    /// `messages` is deleted with the form.
    void showForm(QWidget& form, QWidget& messages);

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    int heightOfMessages(int width) const;
    void placeMessages();

    QScrollArea* m_foot;
    QWidget* m_shown = nullptr;
    /// The most height that this form's messages have taken from it.
    int m_mostTaken = 0;
    bool m_isPlacing = false;
};

} // namespace statewick
