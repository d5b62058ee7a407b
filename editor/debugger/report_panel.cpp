#include "editor/debugger/report_panel.h"

#include "editor/widgets/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace statewick {

ReportPanel::ReportPanel(QWidget* view, const QString& invitation)
    : m_controls(new QWidget), m_row(new QHBoxLayout(m_controls)) {
    QLabel* label = plainLabel(invitation, "muted");
    label->setAlignment(Qt::AlignCenter);
    addWidget(label);
    addWidget(view);
    m_row->setContentsMargins(0, 1, 6, 2);
    m_row->setSpacing(4);
    showView(false);
}

ReportPanel::~ReportPanel() {
    delete m_controls;
}

void ReportPanel::showView(bool hasContent) {
    setCurrentIndex(hasContent ? 1 : 0);
    m_controls->setEnabled(hasContent);
}

void ReportPanel::addControl(QWidget* control) {
    m_row->addWidget(control);
}

QToolButton* ReportPanel::addButton(const QString& iconName, const QString& name,
                                    const std::function<void()>& run) {
    QToolButton* button = iconButton(iconName, name);
    connect(button, &QToolButton::clicked, this, run);
    addControl(button);
    return button;
}

} // namespace statewick
