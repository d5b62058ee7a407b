#include "editor/debugger/simulator_panel.h"

#include "editor/debugger/clock_bar.h"

#include <QScrollArea>
#include <QVBoxLayout>

namespace statewick {

QWidget* makeSimulatorPanel(RunControl& simulator, const QList<QWidget*>& sections) {
    auto* content = new QWidget;
    auto* stack = new QVBoxLayout(content);
    stack->setContentsMargins(12, 0, 12, 12);
    stack->setSpacing(0);
    for (QWidget* section : sections) {
        stack->addWidget(section);
    }
    stack->addStretch();

    auto* scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setWidget(content);
    auto* panel = new QWidget;
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(new ClockBar(simulator));
    column->addWidget(scroll);
    return panel;
}

} // namespace statewick
