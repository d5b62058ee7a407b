#pragma once

#include <QPlainTextEdit>

namespace statewick {

/// A text box that wraps and grows to fit, so that a long guard is never clipped.
class TextField : public QPlainTextEdit {
    Q_OBJECT

public:
    struct Behaviour {
        bool takesLines = false;
        /// Whether each keystroke edits the chart. Undo is then the document's, not the field's.
        bool isLive = true;
    };

    explicit TextField(Behaviour behaviour);

    QString text() const;
    /// Sets the text without emitting edited().
    void showText(const QString& text);

    /// These convert between Qt's positions in characters and the core's offsets in bytes of UTF-8.
    std::size_t offsetOf(int position) const;
    int positionOf(std::size_t offset) const;

signals:
    void edited();
    /// On Enter, and on losing the focus.
    void finished();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void insertFromMimeData(const QMimeData* source) override;

private:
    void fitHeight();

    Behaviour m_behaviour;
    bool m_isShowingText = false;
};

} // namespace statewick
