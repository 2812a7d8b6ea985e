use crate::common::run;

#[test]
fn every_command_has_examples_a_man_page_and_completions() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run("man", &[folder.path().to_str().unwrap()]).status, Some(0));
    let help = run("--help", &[]).stdout;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help").collect();
    assert!(commands.contains(&"play") && run("man", &[]).stdout.contains(".TH twenty48 1"));
    let scripts = ["bash", "zsh", "fish", "powershell"].map(|shell| run("completions", &[shell]).stdout);
    for command in commands {
        assert!(run(command, &["--help"]).stdout.contains(&format!("\n  twenty48 {command} ")), "{command}");
        assert!(folder.path().join(format!("twenty48-{command}.1")).is_file(), "{command}");
        assert!(scripts.iter().all(|script| script.contains(command)), "{command}");
    }
}
