#pragma once

#include "editor/document/qt_strings.h"

#include <QLabel>

namespace statewick {

/// One line of plain text that ends in … when it does not fit. Its tooltip has all of it.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(QString text) : m_whole(std::move(text)) {
        setTextFormat(Qt::PlainText);
        setToolTip(plainToolTip(m_whole));
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

protected:
    void resizeEvent(QResizeEvent* event) override {
        setText(fontMetrics().elidedText(m_whole, Qt::ElideRight, contentsRect().width()));
        QLabel::resizeEvent(event);
    }

private:
    QString m_whole;
};

} // namespace statewick
