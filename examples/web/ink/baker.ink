// The writer's story. What only the town knows comes from these two functions.
EXTERNAL ask(question, about)
EXTERNAL opinion()

Ada looks up from her loaves.
"{ask("greet", "")}"
- (menu)
* [Ask who she is]
  "{ask("self", "")}"
* [Ask after her husband]
  "{ask("where", "farmer")}"
* [Ask for a loaf on credit]
  {opinion() > 20: She slides one across.|She shakes her head. She hardly knows you.}
+ [Leave]
  "{ask("farewell", "")}"
  -> END
- -> menu
