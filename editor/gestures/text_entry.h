#pragma once

#include "editor/widgets/text_field.h"

#include <QPointer>

#include <functional>

namespace statewick {

/// The field in which a name or a label is typed in place. Enter, or a click elsewhere, keeps the text.
class TextEntry : public QObject {
public:
    struct Request {
        /// What the field covers, in the viewport.
        QRect over;
        QString text;
        QString placeholder;
        bool isName = false;
        /// False refuses the text: after Enter the field stays open.
        std::function<bool(const QString&)> commit;
        std::function<void()> cancel = {};
        /// Runs after a commit by Enter.
        std::function<void()> next = {};
    };

    explicit TextEntry(QWidget& view, QWidget& viewport) : m_view(view), m_viewport(viewport) {}

    void open(Request request);
    /// As above, but in `field`, of which it takes ownership.
    void open(Request request, TextField* field);
    /// Keeps what was typed, if the field is open.
    void finish();
    /// Closes the field and calls nothing, as when the chart changes under it.
    void abandon();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void confirm();
    void cancel();
    void fitToText();

    QWidget& m_view;
    QWidget& m_viewport;
    QPointer<TextField> m_field;
    Request m_request;
};

} // namespace statewick
