#pragma once

#include "editor/widgets/qt_strings.h"

#include <QLabel>

namespace statewick {

/// One line of plain text that ends in … when it does not fit. Its tooltip has all of it.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const QString& text = {}) {
        setTextFormat(Qt::PlainText);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        setWholeText(text);
    }

    void setWholeText(const QString& text) {
        if (std::exchange(m_whole, text) != text) {
            setToolTip(plainToolTip(m_whole));
            elide();
        }
    }

protected:
    void resizeEvent(QResizeEvent* event) override {
        elide();
        QLabel::resizeEvent(event);
    }

private:
    void elide() { setText(fontMetrics().elidedText(m_whole, Qt::ElideRight, contentsRect().width())); }

    QString m_whole;
};

} // namespace statewick
