#include "editor/debugger/simulator_panel.h"

#include "editor/debugger/clock_bar.h"
#include "editor/debugger/run_sections.h"

#include <QScrollArea>
#include <QVBoxLayout>

namespace statewick {

QWidget* makeSimulatorPanel(Simulator& simulator, EventKeys& keys, Document& document) {
    auto* content = new QWidget;
    auto* sections = new QVBoxLayout(content);
    sections->setContentsMargins(12, 0, 12, 12);
    sections->setSpacing(0);
    for (QWidget* section : {makeEventSection(simulator, keys), makeValueSection(simulator),
                             makePendingSection(simulator), makeWatchSection(simulator),
                             makeBreakpointSection(simulator, document), makeSeedSection(simulator)}) {
        sections->addWidget(section);
    }
    sections->addStretch();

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
