#include "editor/inspector/form.h"

#include "editor/assist/code_field.h"
#include "editor/inspector/field_notice.h"
#include "editor/inspector/typing_pause.h"
#include "editor/inspector/value_input.h"
#include "editor/theme/theme.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/quiet_wheel.h"
#include "editor/widgets/swatch_row.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QToolButton>

namespace statewick {

struct Form::Row {
    Field field;
    QWidget* box;
    QWidget* control;
    /// Null in a form without notices.
    FieldNotice* notice;
    std::function<void()> refresh = [] {};
    /// What a text field last took from the document. While that holds, the user's own spelling stays.
    std::optional<std::string> knownText = {};

    /// Of a text field: applies what it shows.
    std::function<void()> commit = {};

    bool isShown() const { return !field.isShown || field.isShown(); }
    /// Code that is being typed shows its own mistakes, and is more patient than the check.
    bool showsOwnMistakes() const { return qobject_cast<CodeField*>(control) && control->hasFocus(); }
    void markValidity() const {
        if (control && !showsOwnMistakes()) {
            setStyleFlag(*control, "invalid", notice->showsError());
        }
    }
    void showRefusal(const QString& refusal) const {
        if (notice) {
            notice->setRefusal(refusal);
            markValidity();
        }
    }
};

Form::Form(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_column(new QVBoxLayout(this)), m_messages(new QWidget(this)) {
    // FormScroll adds the room of its scroll bar on the right.
    m_column->setContentsMargins(12, 2, 1, 12);
    m_column->setSpacing(7);
    m_column->addStretch();
    auto* messages = new QVBoxLayout(m_messages);
    messages->setContentsMargins(6, 4, 6, 4);
    messages->setSpacing(4);
}

Form::Row& Form::addRow(const Field& field, QWidget* control, bool showsLabel) {
    auto* box = new QWidget(this);
    auto* stack = new QGridLayout(box);
    stack->setContentsMargins({});
    stack->setSpacing(2);
    if (showsLabel) {
        QLabel* label = plainLabel(field.label, "muted");
        label->setContentsMargins(0, 0, FieldNotice::markSize, 0);
        stack->addWidget(label, 0, 0);
    }
    if (control) {
        control->setAccessibleName(field.label);
        // A grid would centre what does not stretch.
        const bool stretches = control->sizePolicy().horizontalPolicy() != QSizePolicy::Fixed;
        stack->addWidget(control, showsLabel ? 1 : 0, 0, stretches ? Qt::Alignment() : Qt::AlignLeft);
        m_column->insertWidget(m_column->count() - 1, box);
    } else {
        box->setFixedSize(0, 0);
    }
    FieldNotice* notice = newNotice();
    if (notice) {
        // This puts it after its field in the order of tabs.
        notice->setParent(box);
        notice->hide();
        notice->setPlaces({field.label, showsLabel ? stack : nullptr, m_messages->layout()});
    }
    return *m_rows.emplace_back(std::make_shared<Row>(Row{field, box, control, notice}));
}

void Form::apply(Row& row, const FormEdit& edit, bool merges) {
    const QString refusal = edit ? QString() : toQString(edit.error().message);
    row.showRefusal(refusal);
    if (edit) {
        const QString mergeKey = merges ? QString::number(reinterpret_cast<quintptr>(&row)) : QString();
        m_document.applyContent(tr("Change %1").arg(row.field.label.toLower()), *edit, mergeKey);
    } else if (!row.notice) {
        emit m_document.refused(refusal);
        row.knownText.reset();
        row.refresh();
    }
}

void Form::addHeading(const QString& text, std::function<bool()> isShown) {
    QLabel* heading = plainLabel(text, "heading");
    heading->setContentsMargins(0, 8, 0, 0);
    addRow({.label = text, .key = {}, .isShown = std::move(isShown)}, heading, false);
}

void Form::addNote(const QString& text) {
    addRow({}, plainLabel(text, "muted"), false);
}

void Form::addRemark(const std::function<QString()>& text, bool isAProblem) {
    QLabel* label = plainLabel({}, isAProblem ? nullptr : "muted");
    label->setProperty("invalid", isAProblem);
    if (isAProblem) {
        m_messages->layout()->addWidget(label);
    }
    const Field field{.label = {}, .key = {}, .isShown = [text] { return !text().isEmpty(); }};
    addRow(field, isAProblem ? nullptr : label, false).refresh = [label, text] {
        label->setText(text());
        label->setHidden(label->text().isEmpty());
    };
}

TextField* Form::newInput(const Field& /*field*/, Text kind) {
    return new TextField({.takesLines = kind != Text::Name && kind != Text::Line && kind != Text::Expression,
                          .isLive = kind >= Text::Line});
}

void Form::addText(const Field& field, Text kind, const Binding<std::string>& binding) {
    const bool isLive = kind >= Text::Line;
    TextField* input = newInput(field, kind);
    input->setPlaceholderText(field.help);
    if (kind >= Text::Json) {
        input->setFont(codeFont());
    }
    Row& row = addRow(field, input);
    const auto isTyping = std::make_shared<bool>(false);
    row.refresh = [&row, input, binding, isTyping] {
        if (auto* code = qobject_cast<CodeField*>(input); code && row.field.item) {
            code->setItem(row.field.item());
        }
        const std::string text = binding.get();
        if (std::exchange(row.knownText, text) != text && !*isTyping) {
            input->showText(toQString(text));
            row.showRefusal({});
        }
    };
    const auto commit = [this, &row, input, binding, isTyping, isLive] {
        *isTyping = isLive;
        apply(row, binding.set(input->text().toStdString()), isLive);
        *isTyping = false;
    };
    row.commit = commit;
    if (isLive) {
        auto* pause = new TypingPause(this, commit);
        connect(input, &TextField::edited, this, [this, pause, commit] {
            if (m_document.isSlowToEdit()) {
                pause->await();
            } else {
                commit();
            }
        });
        connect(input, &TextField::finished, this, [pause] { pause->cutShort(); });
    } else {
        connect(input, &TextField::finished, this, [&row, input, commit] {
            // Merely leaving a field is no edit. With a notice, the old text has a refusal to take back.
            if (row.notice || row.knownText != input->text().toStdString()) {
                commit();
            }
        });
    }
    connect(input, &TextField::finished, &m_document, &Document::closeStep);
}

void Form::addCheck(const Field& field, const Binding<bool>& binding) {
    auto* check = new QCheckBox(field.label);
    check->setToolTip(plainToolTip(field.help));
    Row& row = addRow(field, check, false);
    row.refresh = [check, binding] { check->setChecked(binding.get()); };
    connect(check, &QCheckBox::clicked, this, [this, &row, binding](bool on) {
        const FormEdit edit = binding.set(on);
        if (!edit) {
            row.refresh();
        }
        apply(row, edit);
    });
}

void Form::addChoice(const Field& field, const QStringList& options, const Binding<int>& binding) {
    addChangingChoice(
        field, [options] { return options; }, binding);
}

void Form::addChangingChoice(const Field& field, const std::function<QStringList()>& options,
                             const Binding<int>& binding) {
    auto* choice = new QuietComboBox;
    choice->setToolTip(plainToolTip(field.help));
    Row& row = addRow(field, choice);
    row.refresh = [choice, options, binding, shown = QStringList()]() mutable {
        if (const QStringList wanted = options(); std::exchange(shown, wanted) != wanted) {
            choice->clear();
            choice->addItems(wanted);
        }
        choice->setCurrentIndex(binding.get());
    };
    connect(choice, &QComboBox::activated, this, [this, &row, binding](int index) {
        const FormEdit edit = binding.set(index);
        if (!edit) {
            row.refresh();
        }
        apply(row, edit);
        // Text that did not suit the old type may suit the new one.
        for (const std::shared_ptr<Row>& other : m_rows) {
            if (other->commit && other->notice && other->notice->hasRefusal()) {
                other->commit();
            }
        }
    });
}

void Form::addValue(const Field& field, const Binding<Value>& binding, const std::optional<Button>& reset,
                    const std::vector<std::string>& choices) {
    auto* input = new ValueInput(field.label.toStdString(), binding.get(), choices);
    Row& row = addRow(field, input, false);
    // The control inside it has the name.
    input->setAccessibleName({});
    connect(input, &ValueInput::edited, this,
            [this, &row, binding, input] { apply(row, binding.set(input->value())); });
    QToolButton* button = reset ? iconButton(reset->iconName, reset->text) : nullptr;
    if (button) {
        button->setIconSize({12, 12});
        static_cast<QBoxLayout*>(input->layout())->insertWidget(1, button);
        connect(button, &QToolButton::clicked, this, [this, &row, reset] { apply(row, reset->edit()); });
    }
    row.refresh = [input, binding, button, reset] {
        input->setValue(binding.get());
        if (button) {
            button->setVisible(reset->isEnabled());
        }
    };
}

void Form::addChips(const Field& field, const Binding<References>& binding,
                    const std::function<References()>& offers,
                    const std::function<QString(const std::string&)>& describe, const QString& whenEmpty) {
    const auto toChips = [describe](const References& values) {
        ChipList::Chips chips;
        for (const std::string& value : values) {
            chips.append({describe(value), toQString(value)});
        }
        return chips;
    };
    const std::function<ChipList::Chips()> offeredChips = [toChips, offers] { return toChips(offers()); };
    auto* list = new ChipList(field.label, offers ? offeredChips : nullptr);
    Row& row = addRow(field, list);
    row.refresh = [list, binding, toChips, whenEmpty] { list->setChips(toChips(binding.get()), whenEmpty); };
    connect(list, &ChipList::added, this, [this, &row, binding](const QString& value) {
        References values = binding.get();
        values.push_back(value.toStdString());
        apply(row, binding.set(values));
    });
    connect(list, &ChipList::removed, this, [this, &row, binding](int position) {
        References values = binding.get();
        values.erase(values.begin() + position);
        apply(row, binding.set(values));
    });
}

QToolButton* Form::newButton(Row& row, const Button& described) {
    QToolButton* button = iconButton(described.iconName, described.text);
    connect(button, &QToolButton::clicked, this, [this, &row, described] {
        // The click leaves the focus in its field, and the edit may replace the whole form.
        if (auto* typing = qobject_cast<TextField*>(focusWidget()); typing && typing->hasFocus()) {
            emit typing->finished();
        }
        apply(row, described.edit());
    });
    return button;
}

void Form::addSideButton(const Button& button) {
    Row& row = *m_rows.back();
    static_cast<QGridLayout*>(row.box->layout())->addWidget(newButton(row, button), 1, 1, Qt::AlignTop);
}

void Form::addButtons(const Field& field, const std::function<QString()>& text,
                      const std::vector<Button>& buttons) {
    auto* line = new QWidget;
    auto* layout = new QHBoxLayout(line);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    Row& row = addRow(field, line, false);
    QLabel* label = text ? plainLabel({}) : nullptr;
    if (label) {
        label->setToolTip(plainToolTip(field.help));
        layout->addWidget(label, 1);
    }
    std::vector<std::pair<QToolButton*, std::function<bool()>>> switches;
    for (const Button& each : buttons) {
        QToolButton* button = newButton(row, each);
        button->setText(each.text);
        button->setToolButtonStyle(label ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
        layout->addWidget(button, 0, Qt::AlignLeft);
        switches.emplace_back(button, each.isEnabled);
    }
    row.refresh = [label, text, switches] {
        if (label) {
            label->setText(text());
        }
        for (const auto& [button, isEnabled] : switches) {
            button->setEnabled(!isEnabled || isEnabled());
        }
    };
}

void Form::addCommand(const Field& field, const QString& iconName, const std::function<QString()>& text,
                      const std::function<void(QWidget& button)>& run) {
    QToolButton* button = iconButton(iconName, field.help);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setText(text ? text() : field.label);
    connect(button, &QToolButton::clicked, this, [button, run] { run(*button); });
    addRow(field, button, false).refresh = [button, text] {
        if (text && !qobject_cast<TextField*>(QApplication::focusWidget())) {
            button->setText(text());
        }
    };
}

void Form::addColours(const Field& field, const Binding<std::optional<std::string>>& binding) {
    auto* swatches = new SwatchRow;
    Row& row = addRow(field, swatches);
    row.refresh = [swatches, binding] { swatches->showColour(binding.get()); };
    connect(swatches, &SwatchRow::chosen, this,
            [this, &row, binding](const QString& name) { apply(row, binding.set(name.toStdString())); });
}

void Form::refresh() {
    for (const std::shared_ptr<Row>& row : m_rows) {
        // A field that the user has just emptied must not vanish under the cursor.
        row->box->setVisible(row->isShown() ||
                             (qobject_cast<TextField*>(row->control) && row->control->hasFocus()));
        if (row->box->isHidden()) {
            row->showRefusal({});
        }
        row->refresh();
    }
}

Form::Row* Form::findRow(const Place& place) {
    for (const std::shared_ptr<Row>& row : m_rows) {
        if (!place.key.empty() && row->field.key == place.key && row->field.param == place.param &&
            (!row->field.item || row->field.item() == place.item) && row->isShown()) {
            return row.get();
        }
    }
    return nullptr;
}

void Form::showProblems(std::vector<Problem> problems) {
    m_problems = std::move(problems);
    placeProblems();
}

void Form::placeProblems() {
    std::unordered_map<const Row*, const Problem*> worst;
    for (const Problem& problem : m_problems) {
        const Row* row = problem.isInOwnFile ? findRow(problem.place) : nullptr;
        const bool isInText = problem.code == ProblemCode::UnknownName || problem.place.offset;
        if (!row || !isInText || !row->showsOwnMistakes()) {
            worst.try_emplace(row ? row : m_rows.front().get(), &problem);
        }
    }
    for (const std::shared_ptr<Row>& row : m_rows) {
        const auto found = worst.find(row.get());
        row->notice->setProblem(found == worst.end() ? std::nullopt : std::optional(*found->second));
        row->markValidity();
    }
}

std::optional<Place> Form::focusedPlace() const {
    for (const std::shared_ptr<Row>& row : m_rows) {
        const Field& field = row->field;
        if (const auto* input = qobject_cast<TextField*>(row->control);
            input && input->hasFocus() && !field.key.empty()) {
            return Place{{},
                         field.key,
                         field.item ? field.item() : 0,
                         input->offsetOf(input->textCursor().position()),
                         field.param};
        }
    }
    return std::nullopt;
}

void Form::focus(const Place& place) {
    const Row* row = findRow(place);
    auto* input = row ? qobject_cast<TextField*>(row->control) : findChild<TextField*>();
    if (row && !input) {
        row->control->setFocus();
    } else if (input && place.offset) {
        QTextCursor cursor = input->textCursor();
        cursor.setPosition(input->positionOf(*place.offset));
        input->setTextCursor(cursor);
        input->setFocus();
    } else if (input) {
        input->selectAll();
        input->setFocus();
    }
}

} // namespace statewick
