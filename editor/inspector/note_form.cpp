#include "editor/inspector/common_fields.h"

namespace statewick {

void fillNoteForm(ChartForm& form, const Id& id) {
    const ChartDocument& document = form.document();
    const auto get = [&document, id] {
        const Placement* note = document.chart().layout.find(id);
        return note ? note->noteText.value_or("") : std::string();
    };
    const auto set = [&document, id](const std::string& text) {
        Chart chart = document.chart();
        if (const Placement* old = chart.layout.find(id)) {
            Placement note = *old;
            note.noteText = text;
            chart.layout.set(id, std::move(note));
        }
        return chart;
    };
    form.addNote(Form::tr("For whoever reads the chart. It does not change how the machine runs."));
    form.addText({Form::tr("Text"), "text"}, Form::Text::Prose, {get, set});
    addColourField(form, {id});
}

} // namespace statewick
