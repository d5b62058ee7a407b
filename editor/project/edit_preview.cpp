#include "editor/project/edit_preview.h"

#include "core/base/text.h"
#include "editor/document/background_job.h"
#include "editor/project/place_list.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace statewick {
namespace {

class EditPreview : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(EditPreview)

public:
    EditPreview(QWidget& window, const EditQuestion& question) : QDialog(&window), m_question(question) {
        setWindowTitle(question.title);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        m_agree = buttons->button(QDialogButtonBox::Ok);
        m_agree->setText(question.verb);
        m_agree->setAccessibleName(question.verb);
        m_agree->setProperty("primary", true);
        m_name->setAccessibleName(tr("New name"));
        m_name->setText(question.name.value_or(""));
        m_name->selectAll();
        auto* column = new QVBoxLayout(this);
        for (QWidget* widget : std::initializer_list<QWidget*>{plainLabel(question.explanation), m_name,
                                                               m_places, m_summary, buttons}) {
            column->addWidget(widget, widget == m_places ? 1 : 0);
        }
        m_name->setVisible(question.name.has_value());
        resize(860, 480);
        connect(m_name, &QLineEdit::textChanged, this, &EditPreview::plan);
        // A quick typist is ahead of the plan.
        connect(m_name, &QLineEdit::returnPressed, this, [this] { m_agreesEarly = m_planning.isPending(); });
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        plan();
    }

    AgreedEdit agreed() const { return {m_edit, m_name->text().trimmed()}; }

private:
    void plan() {
        m_agree->setEnabled(false);
        m_agreesEarly = false;
        m_planning.start([plan = m_question.plan, name = m_name->text().trimmed().toStdString()](
                             WorkProgress&) { return plan(name); });
    }

    void show(const Result<ProjectEdit>& edit) {
        m_edit = edit ? *edit : ProjectEdit();
        m_places->showPlaces(m_edit.places, m_question.folder, true);
        QStringList lines{
            m_edit.files.empty() ? tr("Type a new name.")
            : m_edit.places.empty()
                ? tr("No file has to follow.")
                : tr("This changes %1. One Undo takes it all back.").arg(summaryOfPlaces(m_edit.places))};
        for (const std::string& remark : m_edit.remarks) {
            lines << tr("Note: %1.").arg(toQString(remark));
        }
        m_summary->setText(edit ? lines.join('\n')
                                : tr("%1: %2").arg(nameInProject(edit.error().file, m_question.folder),
                                                   toQString(edit.error().message)));
        setStyleFlag(*m_summary, "invalid", !edit);
        m_agree->setEnabled(!m_edit.files.empty());
        if (m_agreesEarly && m_agree->isEnabled()) {
            accept();
        }
    }

    const EditQuestion& m_question;
    QLineEdit* m_name = new QLineEdit;
    PlaceList* m_places = new PlaceList(tr("Places that change"));
    QLabel* m_summary = plainLabel({}, "muted");
    QPushButton* m_agree;
    ProjectEdit m_edit;
    bool m_agreesEarly = false;
    BackgroundJob<Result<ProjectEdit>> m_planning{std::bind_front(&EditPreview::show, this)};
};

} // namespace

std::optional<AgreedEdit> previewEdit(QWidget& window, const EditQuestion& question) {
    EditPreview preview(window, question);
    return preview.exec() == QDialog::Accepted ? std::optional(preview.agreed()) : std::nullopt;
}

} // namespace statewick
