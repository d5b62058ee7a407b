#include "editor/debugger/run_section.h"

#include "editor/widgets/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace statewick {

RunSection::RunSection(Simulator& simulator) : m_simulator(simulator) {
    auto* holder = new QVBoxLayout(this);
    holder->setContentsMargins({});
    holder->setSpacing(3);
    connect(&simulator, &Simulator::changed, this, &RunSection::follow);
    connect(&simulator, &Simulator::stopped, this, &RunSection::retire);
}

void RunSection::follow() {
    if (m_builtFor == machine().sharedProgram()) {
        refresh();
    } else {
        rebuild();
    }
}

/// Later, because the control whose click has led here may be among them.
void RunSection::retire() {
    m_builtFor = nullptr;
    if (QWidget* content = std::exchange(m_content, nullptr)) {
        for (QObject* control : content->findChildren<QObject*>()) {
            control->disconnect(this);
        }
        content->hide();
        content->deleteLater();
    }
}

void RunSection::rebuild() {
    retire();
    if (!m_simulator.isOn()) {
        return;
    }
    m_builtFor = machine().sharedProgram();
    m_content = new QWidget;
    m_column = new QVBoxLayout(m_content);
    m_column->setContentsMargins({});
    m_column->setSpacing(4);
    static_cast<QVBoxLayout*>(layout())->insertWidget(0, m_content);
    build();
    refresh();
}

QWidget* RunSection::addHeading(const QString& text, QToolButton* button) {
    auto* heading = new QWidget;
    auto* line = new QHBoxLayout(heading);
    line->setContentsMargins(0, button ? 6 : 10, 0, 0);
    line->addWidget(plainLabel(text, "heading"), 1);
    if (button) {
        line->addWidget(button);
    }
    m_column->addWidget(heading);
    return heading;
}

void RunSection::addRow(const QList<QWidget*>& widgets) {
    auto* line = new QHBoxLayout;
    m_column->addLayout(line);
    for (QWidget* widget : widgets) {
        line->addWidget(widget, widget->sizePolicy().horizontalPolicy() == QSizePolicy::Ignored ? 1 : 0);
    }
}

} // namespace statewick
