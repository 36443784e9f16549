package io.carillon.xxljob.management;

import io.carillon.core.group.GroupSettings;
import io.carillon.core.group.GroupView;
import io.carillon.group.GroupInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Value;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Locale;

/** {@code jobgroup}. */
final class GroupEndpoints {
    private final ManagedServices services;

    GroupEndpoints(ManagedServices services) {
        this.services = services;
    }

    Future<Numbered<JsonObject>> list(Principal who, Value form) {
        String name = Form.text(form, "appname");
        String title = Form.text(form, "title");
        Numbered.Window window = Form.window(form);
        return all(who).map(groups -> groups.stream()
                        .filter(view -> contains(view.group().name(), name) && contains(Views.title(view), title))
                        .toList())
                .map(groups -> Numbered.of(groups, window).map(Views::group));
    }

    Future<JsonObject> load(Principal who, Value form) {
        return find(who, form).map(Views::group);
    }

    Future<Void> add(Principal who, Value form) {
        var input = new GroupInput(
                GroupInput.name(form.get("appname")),
                form.get("accessToken").orNull(GroupInput::token),
                GroupFields.settings(form, GroupSettings.DEFAULT),
                false);
        return services.backend()
                .change(
                        who,
                        work -> SharedToken.fillIn(work, input)
                                .compose(complete -> services.groups().create(work, complete)))
                .mapEmpty();
    }

    Future<Void> update(Principal who, Value form) {
        return find(who, form).map(GroupView::group).compose(group -> {
            if (!GroupInput.name(form.get("appname")).equals(group.name())) {
                throw form.get("appname").invalid(Phrase.of("xxljob.groupRenamed"));
            }
            GroupSettings settings = GroupFields.settings(form, group.settings());
            return services.backend()
                    .change(who, work -> services.groups().update(work, group.name(), settings))
                    .mapEmpty();
        });
    }

    /** From 3.3.0, where the id comes as a list, removing what is not there succeeds. */
    Future<Void> remove(Principal who, Value form) {
        return find(who, form)
                .compose(view -> services.backend()
                        .change(
                                who,
                                work -> services.groups()
                                        .delete(work, view.group().name())))
                .recover(form.get("ids[]").isPresent() ? JobEndpoints::unlessMissing : Future::failedFuture);
    }

    private Future<GroupView> find(Principal who, Value form) {
        int id = Form.id(form);
        return all(who).map(groups -> groups.stream()
                .filter(view -> view.group().id() == id)
                .findFirst()
                .orElseThrow(() -> Refusal.notFound(Phrase.of("xxljob.group", id))));
    }

    private Future<List<GroupView>> all(Principal who) {
        return services.groups().list(who, new Paging(Numbered.DEEPEST, null)).map(Page::items);
    }

    private static boolean contains(String text, String part) {
        return text.toLowerCase(Locale.ROOT).contains(part.toLowerCase(Locale.ROOT));
    }
}
