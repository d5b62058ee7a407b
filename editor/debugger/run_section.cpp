#include "editor/debugger/run_section.h"

#include "editor/widgets/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace statewick {
namespace {

void chainInLayoutOrder(const QLayout& layout, QWidget*& last) {
    for (int position = 0; position < layout.count(); ++position) {
        QLayoutItem* item = layout.itemAt(position);
        QWidget* widget = item->widget();
        if (widget && (widget->focusPolicy() & Qt::TabFocus) != 0) {
            if (QWidget* before = std::exchange(last, widget)) {
                QWidget::setTabOrder(before, widget);
            }
        } else if (const QLayout* inner = widget ? widget->layout() : item->layout()) {
            chainInLayoutOrder(*inner, last);
        }
    }
}

const StandInPlan* standInOf(const RunControl& simulator) {
    return simulator.standInOfRun() ? simulator.standInOfRun()->plan().get() : nullptr;
}

} // namespace

RunSection::RunSection(RunControl& simulator) : m_simulator(simulator) {
    auto* holder = new QVBoxLayout(this);
    holder->setContentsMargins({});
    holder->setSpacing(3);
    connect(&simulator, &RunControl::changed, this, &RunSection::follow);
    connect(&simulator, &RunControl::stopped, this, &RunSection::retire);
}

void RunSection::follow() {
    if (m_simulator.focus() && m_builtFor == machine().sharedProgram() &&
        m_wasBuiltForAGame != m_simulator.isOwn() && m_builtWith == standInOf(m_simulator)) {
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
        layout()->removeWidget(content);
        content->hide();
        content->deleteLater();
    }
}

void RunSection::rebuild() {
    retire();
    if (!m_simulator.focus()) {
        return;
    }
    m_builtFor = machine().sharedProgram();
    m_wasBuiltForAGame = !m_simulator.isOwn();
    m_builtWith = standInOf(m_simulator);
    m_content = new QWidget;
    m_column = new QVBoxLayout(m_content);
    m_column->setContentsMargins({});
    m_column->setSpacing(4);
    static_cast<QVBoxLayout*>(layout())->insertWidget(0, m_content);
    build();
    refresh();
    // Qt puts new controls last for the Tab key, wherever they are shown.
    QWidget* last = nullptr;
    chainInLayoutOrder(*parentWidget()->layout(), last);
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
