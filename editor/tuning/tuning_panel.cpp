#include "editor/tuning/tuning_panel.h"

#include "editor/tuning/tuning_view.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/word_search.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace statewick {

TuningPanel::TuningPanel(ChartDocument& document, const LiveCheck& check)
    : m_view(new TuningView(document, check)), m_message(plainLabel({}, "muted")), m_controls(new QWidget),
      m_filter(new QLineEdit) {
    m_message->setContentsMargins(8, 3, 8, 3);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_view, 1);
    column->addWidget(m_message);
    setFocusProxy(m_view);
    buildControls();
    connect(m_view, &TuningView::told, this, &TuningPanel::tell);
    tell({}, false);
}

TuningPanel::~TuningPanel() {
    m_view->disconnect(this);
    delete m_controls;
}

void TuningPanel::buildControls() {
    using enum TuningCommand;
    auto* row = new QHBoxLayout(m_controls);
    row->setContentsMargins(0, 1, 6, 2);
    row->setSpacing(2);
    m_filter->setAccessibleName(tr("Filter the names"));
    m_filter->setPlaceholderText(tr("Filter"));
    m_filter->setMaximumWidth(140);
    m_filter->setProperty("compact", true);
    connect(m_filter, &QLineEdit::textChanged, this,
            [this](const QString& text) { m_view->setFilter(wordsOf(text)); });
    connect(m_filter, &QLineEdit::returnPressed, m_view, qOverload<>(&QWidget::setFocus));
    row->addWidget(m_filter);

    for (const TuningCommand command :
         {AddVariant, DuplicateVariant, RenameVariant, RemoveVariant, CopyTable, Paste}) {
        const TuningCommandWords words = wordsFor(command);
        QToolButton* button = iconButton(words.iconName, words.buttonText);
        if (command == AddVariant || command == CopyTable) {
            row->addSpacing(8);
            button->setText(words.buttonText);
            button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        }
        connect(button, &QToolButton::clicked, this, [this, command] {
            m_view->setFocus();
            m_view->run(command);
        });
        connect(m_view, &TuningView::commandsChanged, button,
                [this, button, command] { button->setEnabled(m_view->canRun(command)); });
        row->addWidget(button);
    }
}

void TuningPanel::tell(const QString& message, bool isRefusal) {
    m_message->setText(message.isEmpty() ? tr("Bold values are a variant's own. Faint ones follow the chart.")
                                         : message);
    setStyleFlag(*m_message, "invalid", isRefusal);
}

void TuningPanel::finishTyping() {
    m_view->finishTyping();
}

void TuningPanel::reveal(const Place& place) {
    if (!m_view->reveal(place)) {
        m_filter->clear();
        m_view->reveal(place);
    }
}

} // namespace statewick
