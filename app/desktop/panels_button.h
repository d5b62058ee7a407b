#pragma once

#include "editor/theme/icons.h"

#include <QBoxLayout>
#include <QToolButton>

namespace statewick {

/// A button that brings back panels which have made way for the canvas. It stands before the tabs of the
/// files and takes the outline's width, so that they keep their place.
class PanelsButton : public QWidget {
public:
    PanelsButton() {
        m_button->setIcon(icon("panels"));
        m_button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(4, 0, 4, 2);
        row->addWidget(m_button, 0, Qt::AlignLeft);
    }

    QToolButton* button() const { return m_button; }

    /// With no text it takes no room.
    void offer(const QString& text, int width) {
        m_button->setText(text);
        m_button->setVisible(!text.isEmpty());
        m_width = width;
        updateGeometry();
    }

    QSize sizeHint() const override {
        return m_button->isHidden() ? QSize(0, 0) : QWidget::sizeHint().expandedTo({m_width, 0});
    }

private:
    QToolButton* m_button = new QToolButton;
    int m_width = 0;
};

} // namespace statewick
